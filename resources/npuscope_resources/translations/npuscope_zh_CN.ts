<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
<context>
    <name>npuscope</name>
    <message>
        <source>&amp;Bypass</source>
        <translation>旁路(&amp;B)</translation>
    </message>
    <message>
        <source>&amp;Close</source>
        <translation>关闭(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Colour</source>
        <translation>着色(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Command Palette…</source>
        <translation>命令面板(&amp;C)…</translation>
    </message>
    <message>
        <source>&amp;Control Edges</source>
        <translation>控制边(&amp;C)</translation>
    </message>
    <message>
        <source>&amp;Dark</source>
        <translation>深色(&amp;D)</translation>
    </message>
    <message>
        <source>&amp;Export</source>
        <translation>导出(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;Export Report…</source>
        <translation>导出报告(&amp;E)…</translation>
    </message>
    <message>
        <source>&amp;File</source>
        <translation>文件(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Flows</source>
        <translation>连线(&amp;F)</translation>
    </message>
    <message>
        <source>&amp;Go</source>
        <translation>跳转(&amp;G)</translation>
    </message>
    <message>
        <source>&amp;Go To</source>
        <translation>转到(&amp;G)</translation>
    </message>
    <message>
        <source>&amp;Graph</source>
        <translation>图(&amp;G)</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>帮助(&amp;H)</translation>
    </message>
    <message>
        <source>&amp;Hub Edges</source>
        <translation>枢纽节点的边(&amp;H)</translation>
    </message>
    <message>
        <source>&amp;Keys</source>
        <translation>快捷键(&amp;K)</translation>
    </message>
    <message>
        <source>&amp;Language</source>
        <translation>语言 / &amp;Language</translation>
    </message>
    <message>
        <source>&amp;Leave Subgraph</source>
        <translation>退出子图(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Light</source>
        <translation>浅色(&amp;L)</translation>
    </message>
    <message>
        <source>&amp;Markers and Range</source>
        <translation>标记与范围(&amp;M)</translation>
    </message>
    <message>
        <source>&amp;Move to Graph…</source>
        <translation>移动到图(&amp;M)…</translation>
    </message>
    <message>
        <source>&amp;Neighbours Only</source>
        <translation>仅显示相邻节点(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;Next Panel</source>
        <translation>下一个面板(&amp;N)</translation>
    </message>
    <message>
        <source>&amp;Open File…</source>
        <translation>打开文件(&amp;O)…</translation>
    </message>
    <message>
        <source>&amp;Panels</source>
        <translation>面板(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;Previous Panel</source>
        <translation>上一个面板(&amp;P)</translation>
    </message>
    <message>
        <source>&amp;Quit</source>
        <translation>退出(&amp;Q)</translation>
    </message>
    <message>
        <source>&amp;Remove</source>
        <translation>删除(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Reset Layout</source>
        <translation>重置布局(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Save Workspace As…</source>
        <translation>工作区另存为(&amp;S)…</translation>
    </message>
    <message>
        <source>&amp;Search</source>
        <translation>搜索(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Show Graph</source>
        <translation>显示图(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Theme</source>
        <translation>主题(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;Timeline</source>
        <translation>时间线(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;Tracks</source>
        <translation>泳道(&amp;T)</translation>
    </message>
    <message>
        <source>&amp;Undo</source>
        <translation>撤销(&amp;U)</translation>
    </message>
    <message>
        <source>&amp;Unfold</source>
        <translation>展开(&amp;U)</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>视图(&amp;V)</translation>
    </message>
    <message>
        <source>(none)</source>
        <translation>（无）</translation>
    </message>
    <message>
        <source>(not recorded)</source>
        <translation>（未记录）</translation>
    </message>
    <message>
        <source>*_ascend_pt, PROF_*, or a folder of ranks</source>
        <translation>*_ascend_pt、PROF_* 或包含多个 Rank 的文件夹</translation>
    </message>
    <message>
        <source>1 call</source>
        <translation>1 次调用</translation>
    </message>
    <message>
        <source>1 collective</source>
        <translation>1 次集合通信</translation>
    </message>
    <message>
        <source>1 gap</source>
        <translation>1 个空隙</translation>
    </message>
    <message>
        <source>1 kernel</source>
        <translation>1 个 Kernel</translation>
    </message>
    <message>
        <source>1 node</source>
        <translation>1 个节点</translation>
    </message>
    <message>
        <source>1 warning</source>
        <translation>1 条警告</translation>
    </message>
    <message>
        <source>A GPU trace does not tell transit from waiting.</source>
        <translation>GPU 跟踪无法区分传输与等待。</translation>
    </message>
    <message>
        <source>A copy ran for at least half of the gap, on the device or the launching thread.</source>
        <translation>设备或下发线程上的拷贝占用了空隙的至少一半。</translation>
    </message>
    <message>
        <source>A file is being written. Wait, or cancel it.</source>
        <translation>正在写入文件。请等待或取消。</translation>
    </message>
    <message>
        <source>A filter hides the selected kernel.</source>
        <translation>所选 Kernel 已被筛选条件隐藏。</translation>
    </message>
    <message>
        <source>A generated graph, not a dump of a real model.</source>
        <translation>这是生成的图，并非真实模型的 dump。</translation>
    </message>
    <message>
        <source>A part of the collective during which its device computes nothing.</source>
        <translation>集合通信中设备没有计算的一段。</translation>
    </message>
    <message>
        <source>A send or a receive lasts until the other side is ready. Compare all ranks (the Ranks page or npuscope ranks) to see what that side was doing. Post them early, with isend and irecv, and compute meanwhile.</source>
        <translation>发送或接收会持续到对端就绪。在 Rank 页面或用 npuscope ranks 对比所有 Rank，查看对端当时在做什么。用 isend 和 irecv 提前发起，并同时进行计算。</translation>
    </message>
    <message>
        <source>A summary has no timeline.</source>
        <translation>摘要没有时间线。</translation>
    </message>
    <message>
        <source>About This Graph…</source>
        <translation>关于此图…</translation>
    </message>
    <message>
        <source>About this graph</source>
        <translation>关于此图</translation>
    </message>
    <message>
        <source>About…</source>
        <translation>关于…</translation>
    </message>
    <message>
        <source>Add Marker</source>
        <translation>添加标记</translation>
    </message>
    <message>
        <source>Add Marker Here</source>
        <translation>在此添加标记</translation>
    </message>
    <message>
        <source>After</source>
        <translation>之后</translation>
    </message>
    <message>
        <source>Align on Collective</source>
        <translation>按集合通信对齐</translation>
    </message>
    <message>
        <source>Alive</source>
        <translation>存活</translation>
    </message>
    <message>
        <source>Alive: {count:,}, with {size}</source>
        <translation>存活：{count:,} 个，共 {size}</translation>
    </message>
    <message>
        <source>All Timelines</source>
        <translation>全部时间线</translation>
    </message>
    <message>
        <source>All causes</source>
        <translation>全部原因</translation>
    </message>
    <message>
        <source>All files (*)</source>
        <translation>所有文件 (*)</translation>
    </message>
    <message>
        <source>All groups and types</source>
        <translation>所有通信组和类型</translation>
    </message>
    <message>
        <source>All steps</source>
        <translation>全部迭代</translation>
    </message>
    <message>
        <source>All: {0}</source>
        <translation>全部：{0}</translation>
    </message>
    <message>
        <source>Allocated</source>
        <translation>已分配</translation>
    </message>
    <message>
        <source>Allocated at</source>
        <translation>分配时间</translation>
    </message>
    <message>
        <source>Allocated at or before the instant, and released after it or never.</source>
        <translation>在该时刻或之前分配，且在其后释放或从未释放。</translation>
    </message>
    <message>
        <source>Allocated: {0}</source>
        <translation>已分配：{0}</translation>
    </message>
    <message>
        <source>Allocations</source>
        <translation>内存分配</translation>
    </message>
    <message>
        <source>An NCCL kernel both waits for the other ranks and moves the data. Compare all ranks (the Ranks page or npuscope ranks) to tell the two apart.</source>
        <translation>NCCL Kernel 既等待其他 Rank，也传输数据。在 Rank 页面或用 npuscope ranks 对比所有 Rank，以区分两者。</translation>
    </message>
    <message>
        <source>An operator was compiled or loaded for at least half of the gap.</source>
        <translation>算子编译或加载占用了空隙的至少一半。</translation>
    </message>
    <message>
        <source>Another rank came late, and this capture does not say which. Compare all ranks (the Ranks page or npuscope ranks): the late one has the shortest collectives.</source>
        <translation>另一个 Rank 到达较晚，此采集数据无法指出是哪一个。在 Rank 页面或用 npuscope ranks 对比所有 Rank：较晚的那个集合通信耗时最短。</translation>
    </message>
    <message>
        <source>Applied {name}. Markers added: {added}. Your own, all kept: {own}.</source>
        <translation>已应用 {name}。新增标记：{added}。您原有的标记全部保留：{own}。</translation>
    </message>
    <message>
        <source>Arguments</source>
        <translation>参数</translation>
    </message>
    <message>
        <source>Arguments are missing: {0}</source>
        <translation>缺少参数：{0}</translation>
    </message>
    <message>
        <source>Arrows are thinned: zoom in to see all</source>
        <translation>连线已抽稀：放大可查看全部</translation>
    </message>
    <message>
        <source>As the &amp;System</source>
        <translation>跟随系统(&amp;S)</translation>
    </message>
    <message>
        <source>At</source>
        <translation>时刻</translation>
    </message>
    <message>
        <source>At least</source>
        <translation>不小于</translation>
    </message>
    <message>
        <source>At most</source>
        <translation>不大于</translation>
    </message>
    <message>
        <source>At stake</source>
        <translation>可节省</translation>
    </message>
    <message>
        <source>At {0}</source>
        <translation>时刻 {0}</translation>
    </message>
    <message>
        <source>Attributes</source>
        <translation>属性</translation>
    </message>
    <message>
        <source>Backward</source>
        <translation>反向</translation>
    </message>
    <message>
        <source>Before</source>
        <translation>之前</translation>
    </message>
    <message>
        <source>Between steps</source>
        <translation>迭代之间</translation>
    </message>
    <message>
        <source>Blank if before the capture.</source>
        <translation>若在采集前分配则为空。</translation>
    </message>
    <message>
        <source>Blank if never released.</source>
        <translation>若从未释放则为空。</translation>
    </message>
    <message>
        <source>Blocks</source>
        <translation>Block 数</translation>
    </message>
    <message>
        <source>Bubble</source>
        <translation>气泡</translation>
    </message>
    <message>
        <source>By GE</source>
        <translation>由 GE 分配</translation>
    </message>
    <message>
        <source>By Python stack</source>
        <translation>按 Python 调用栈</translation>
    </message>
    <message>
        <source>By core</source>
        <translation>按核类型</translation>
    </message>
    <message>
        <source>By name</source>
        <translation>按名称</translation>
    </message>
    <message>
        <source>By name + shape</source>
        <translation>按名称 + 形状</translation>
    </message>
    <message>
        <source>By op type</source>
        <translation>按算子类型</translation>
    </message>
    <message>
        <source>Bytes in use from the framework&apos;s allocator.</source>
        <translation>框架分配器已分配、正在使用的字节数。</translation>
    </message>
    <message>
        <source>Bytes over the summed time of the transfers, on all planes.</source>
        <translation>字节数除以所有平面上传输的总时间。</translation>
    </message>
    <message>
        <source>Bytes that the allocator holds, in use or not.</source>
        <translation>分配器持有的字节数，无论是否在使用。</translation>
    </message>
    <message>
        <source>CSV files (*.csv)</source>
        <translation>CSV 文件 (*.csv)</translation>
    </message>
    <message>
        <source>CSV…</source>
        <translation>CSV…</translation>
    </message>
    <message>
        <source>Call stack, innermost first</source>
        <translation>调用栈（最内层在前）</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Cancel Query</source>
        <translation>取消查询</translation>
    </message>
    <message>
        <source>Cancelled.</source>
        <translation>已取消。</translation>
    </message>
    <message>
        <source>Captures and graphs</source>
        <translation>采集数据和图</translation>
    </message>
    <message>
        <source>Cast and TransData overhead</source>
        <translation>Cast 和 TransData 开销</translation>
    </message>
    <message>
        <source>Category</source>
        <translation>类别</translation>
    </message>
    <message>
        <source>Cause</source>
        <translation>原因</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>变化</translation>
    </message>
    <message>
        <source>Check</source>
        <translation>检查项</translation>
    </message>
    <message>
        <source>Choose File…</source>
        <translation>选择文件…</translation>
    </message>
    <message>
        <source>Choose Folder…</source>
        <translation>选择文件夹…</translation>
    </message>
    <message>
        <source>Choose a track first: select a slice, or press Ctrl+Down.</source>
        <translation>请先选择泳道：选中一个切片，或按 Ctrl+Down。</translation>
    </message>
    <message>
        <source>Chrome traces (*.json)</source>
        <translation>Chrome Trace 文件 (*.json)</translation>
    </message>
    <message>
        <source>Clear List</source>
        <translation>清空列表</translation>
    </message>
    <message>
        <source>Clear Selection</source>
        <translation>清除选择</translation>
    </message>
    <message>
        <source>Click a box to zoom to it, and this bar to zoom out.</source>
        <translation>单击方框可放大，单击此栏可还原。</translation>
    </message>
    <message>
        <source>Click a slice, a kernel or a node.</source>
        <translation>请点击切片、Kernel 或节点。</translation>
    </message>
    <message>
        <source>Clock Offsets</source>
        <translation>时钟偏移</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Close Graph</source>
        <translation>关闭图</translation>
    </message>
    <message>
        <source>Collapse All Tracks</source>
        <translation>折叠全部泳道</translation>
    </message>
    <message>
        <source>Collective</source>
        <translation>集合通信</translation>
    </message>
    <message>
        <source>Collectives</source>
        <translation>集合通信</translation>
    </message>
    <message>
        <source>Colour by</source>
        <translation>着色依据</translation>
    </message>
    <message>
        <source>Colour by Core</source>
        <translation>按核类型着色</translation>
    </message>
    <message>
        <source>Colour by Duration</source>
        <translation>按耗时着色</translation>
    </message>
    <message>
        <source>Colour by Name</source>
        <translation>按名称着色</translation>
    </message>
    <message>
        <source>Colour by Op Type</source>
        <translation>按算子类型着色</translation>
    </message>
    <message>
        <source>Colour slices by</source>
        <translation>切片着色方式</translation>
    </message>
    <message>
        <source>Column</source>
        <translation>列</translation>
    </message>
    <message>
        <source>Columns</source>
        <translation>列</translation>
    </message>
    <message>
        <source>Command</source>
        <translation>命令</translation>
    </message>
    <message>
        <source>Command Palette</source>
        <translation>命令面板</translation>
    </message>
    <message>
        <source>Communication</source>
        <translation>通信</translation>
    </message>
    <message>
        <source>Communication while a compute kernel ran.</source>
        <translation>与计算 Kernel 重叠的通信时间。</translation>
    </message>
    <message>
        <source>Communication while nothing computed.</source>
        <translation>没有计算时的通信时间。</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>对比</translation>
    </message>
    <message>
        <source>Compare all ranks (the Ranks page or npuscope ranks) to see where the delay starts: the peer may itself have been waiting. Most of this wait is in the first collective, which also holds the time between the starts of the ranks&apos; profilers, so confirm it over several steps.</source>
        <translation>在 Rank 页面或用 npuscope ranks 对比所有 Rank，查看延迟从何处开始：对端自身也可能在等待。这些等待大多发生在第一次集合通信中，其中也包含各 Rank 的 profiler 启动的时间差，因此请用多个迭代确认。</translation>
    </message>
    <message>
        <source>Compare all ranks (the Ranks page or npuscope ranks) to see who came late to each collective. To see HCCL&apos;s waits and transfers in one capture, record at Level1 and open the whole output folder.</source>
        <translation>在 Rank 页面或用 npuscope ranks 对比所有 Rank，查看每次集合通信中谁到达较晚。要在单份采集数据中看到 HCCL 的等待和传输，请以 Level1 采集并打开整个输出文件夹。</translation>
    </message>
    <message>
        <source>Compilation</source>
        <translation>编译</translation>
    </message>
    <message>
        <source>Compute</source>
        <translation>计算</translation>
    </message>
    <message>
        <source>Computing</source>
        <translation>计算</translation>
    </message>
    <message>
        <source>Contains</source>
        <translation>包含</translation>
    </message>
    <message>
        <source>Contents</source>
        <translation>内容</translation>
    </message>
    <message>
        <source>Context id</source>
        <translation>上下文 ID</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>Copy All</source>
        <translation>全部复制</translation>
    </message>
    <message>
        <source>Copy Incoming to…</source>
        <translation>将入边复制到…</translation>
    </message>
    <message>
        <source>Copy Name</source>
        <translation>复制名称</translation>
    </message>
    <message>
        <source>Copy Outgoing to…</source>
        <translation>将出边复制到…</translation>
    </message>
    <message>
        <source>Copy cell</source>
        <translation>复制单元格</translation>
    </message>
    <message>
        <source>Copy rows</source>
        <translation>复制行</translation>
    </message>
    <message>
        <source>Core</source>
        <translation>核类型</translation>
    </message>
    <message>
        <source>Count</source>
        <translation>次数</translation>
    </message>
    <message>
        <source>Count after</source>
        <translation>之后次数</translation>
    </message>
    <message>
        <source>Count before</source>
        <translation>之前次数</translation>
    </message>
    <message>
        <source>Count: {0:,}
Summed: {1} ({2:.1%} of all)
Self: {3}</source>
        <translation>次数：{0:,}
累计耗时：{1}（占全部的 {2:.1%}）
自身耗时：{3}</translation>
    </message>
    <message>
        <source>Counter samples</source>
        <translation>计数器采样点</translation>
    </message>
    <message>
        <source>Database</source>
        <translation>数据库</translation>
    </message>
    <message>
        <source>Dequeue</source>
        <translation>出队</translation>
    </message>
    <message>
        <source>Details</source>
        <translation>详情</translation>
    </message>
    <message>
        <source>Details not available</source>
        <translation>无法获取详情</translation>
    </message>
    <message>
        <source>Device</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>Device time</source>
        <translation>设备耗时</translation>
    </message>
    <message>
        <source> (in the verdict)</source>
        <translation>（结论涉及）</translation>
    </message>
    <message>
        <source> (outlier)</source>
        <translation>（异常值）</translation>
    </message>
    <message>
        <source> of device {0}</source>
        <translation>（设备 {0}）</translation>
    </message>
    <message>
        <source>%</source>
        <translation>%</translation>
    </message>
    <message>
        <source>&amp;Edit My Rules</source>
        <translation>编辑我的规则(&amp;E)</translation>
    </message>
    <message>
        <source>&amp;Kernel Rules</source>
        <translation>Kernel 规则(&amp;K)</translation>
    </message>
    <message>
        <source>&amp;Load Rules…</source>
        <translation>加载规则(&amp;L)…</translation>
    </message>
    <message>
        <source>&amp;Move the Side Pane to the Other Side</source>
        <translation>将侧栏移到另一侧(&amp;M)</translation>
    </message>
    <message>
        <source>&amp;Read Rules Again</source>
        <translation>重新读取规则(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Side Pane</source>
        <translation>侧栏(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Unload Rules</source>
        <translation>卸载规则(&amp;U)</translation>
    </message>
    <message>
        <source>(no Python stack)</source>
        <translation>（无 Python 调用栈）</translation>
    </message>
    <message>
        <source>(no operator)</source>
        <translation>（无算子）</translation>
    </message>
    <message>
        <source>(unnamed)</source>
        <translation>（未命名）</translation>
    </message>
    <message>
        <source>+{count}: links that are not drawn. Hub Edges in the Show menu draws those of much-used nodes, and Neighbours Only leaves out the others.</source>
        <translation>+{count}：未绘制的连线。“显示”菜单中的“枢纽节点的边”可绘制常用节点的连线，其余连线由“仅显示相邻节点”隐藏。</translation>
    </message>
    <message>
        <source>, device {0}</source>
        <translation>，设备 {0}</translation>
    </message>
    <message>
        <source>A difference is noise within two standard errors across the steps, under 0.1% of a step, or under 2% of the time before (5% with one step on each side).</source>
        <translation>差值在各迭代的两倍标准误差以内、小于一次迭代的 0.1%，或小于之前耗时的 2%（两侧各只有一次迭代时为 5%），即视为噪声。</translation>
    </message>
    <message>
        <source>A few long pauses hold most of this time. Open the longest, and take the host&apos;s work there out of the step, or move it to another thread.</source>
        <translation>这些时间大多来自少数几次长时间停顿。打开最长的一次，把主机在那里的工作移出迭代，或移到其他线程。</translation>
    </message>
    <message>
        <source>A kernel belongs to the step in which it was launched.</source>
        <translation>Kernel 属于下发它的那个迭代。</translation>
    </message>
    <message>
        <source>A send and its receive</source>
        <translation>一次发送及其接收</translation>
    </message>
    <message>
        <source>AIPP shape {0}</source>
        <translation>AIPP 形状 {0}</translation>
    </message>
    <message>
        <source>Absolute start</source>
        <translation>绝对开始时间</translation>
    </message>
    <message>
        <source>Activity</source>
        <translation>活动</translation>
    </message>
    <message>
        <source>All gaps</source>
        <translation>全部空隙</translation>
    </message>
    <message>
        <source>All kernels</source>
        <translation>全部 Kernel</translation>
    </message>
    <message>
        <source>All ranks</source>
        <translation>所有 Rank</translation>
    </message>
    <message>
        <source>Another rule decides this kernel&apos;s role ({0}). Change it in its file.</source>
        <translation>此 Kernel 的角色由另一条规则决定（{0}）。请在其文件中修改。</translation>
    </message>
    <message>
        <source>At {0}: {1}</source>
        <translation>{0} 处：{1}</translation>
    </message>
    <message>
        <source>Attached streams</source>
        <translation>附属流</translation>
    </message>
    <message>
        <source>Autograd</source>
        <translation>自动求导</translation>
    </message>
    <message>
        <source>Back to the groups</source>
        <translation>返回分组</translation>
    </message>
    <message>
        <source>Bandwidth</source>
        <translation>带宽</translation>
    </message>
    <message>
        <source>Batch</source>
        <translation>Batch</translation>
    </message>
    <message>
        <source>Because of</source>
        <translation>原因</translation>
    </message>
    <message>
        <source>Before and after</source>
        <translation>前后对比</translation>
    </message>
    <message>
        <source>Bus GB/s</source>
        <translation>总线 GB/s</translation>
    </message>
    <message>
        <source>Bus bandwidth as in nccl-tests, over the time that is not waiting. Where neither waiting nor transfer is known, it is over the whole duration, and so a lower bound.</source>
        <translation>按 nccl-tests 的方法、以非等待时间计算的总线带宽。等待和传输均未知时按全部耗时计算，因此是下限。</translation>
    </message>
    <message>
        <source>Busiest pipe: {0}</source>
        <translation>最忙的流水线：{0}</translation>
    </message>
    <message>
        <source>By cause</source>
        <translation>按原因</translation>
    </message>
    <message>
        <source>By framework operator</source>
        <translation>按框架算子</translation>
    </message>
    <message>
        <source>By host operator</source>
        <translation>按主机算子</translation>
    </message>
    <message>
        <source>By operator</source>
        <translation>按算子</translation>
    </message>
    <message>
        <source>Call gc.freeze() once the model is built, or turn the collector off and run it by hand every few hundred steps.</source>
        <translation>模型构建完成后调用 gc.freeze()，或关闭自动回收，每隔几百个迭代手动回收一次。</translation>
    </message>
    <message>
        <source>Call {0:,}</source>
        <translation>第 {0:,} 次调用</translation>
    </message>
    <message>
        <source>Cannot tell which rank is late, because only one is loaded.</source>
        <translation>只加载了一个 Rank，无法判断哪个 Rank 慢。</translation>
    </message>
    <message>
        <source>Cannot tell which rank is late, because only {loaded:,} of {size:,} are loaded, and their collectives do not show who was waited for.</source>
        <translation>无法判断哪个 Rank 慢：{size:,} 个中只加载了 {loaded:,} 个，且从它们的集合通信看不出在等谁。</translation>
    </message>
    <message>
        <source>Cannot tell which rank is late, because the collectives of a group do not line up between its ranks.</source>
        <translation>无法判断哪个 Rank 慢：某通信组的集合通信在各 Rank 之间对不齐。</translation>
    </message>
    <message>
        <source>Cannot tell which rank is late, because the ranks send to each other as in a pipeline, and the captures do not say which rank is in which stage.</source>
        <translation>无法判断哪个 Rank 慢：各 Rank 像流水线并行那样相互发送，而采集数据未说明各 Rank 属于哪个阶段。</translation>
    </message>
    <message>
        <source>Cannot tell which rank is late, because the ranks that are loaded share no collective.</source>
        <translation>无法判断哪个 Rank 慢：已加载的 Rank 没有共同的集合通信。</translation>
    </message>
    <message>
        <source>Captured from</source>
        <translation>捕获自</translation>
    </message>
    <message>
        <source>Captured from slice</source>
        <translation>捕获自切片</translation>
    </message>
    <message>
        <source>Carrier (not counted)</source>
        <translation>载体（不计入）</translation>
    </message>
    <message>
        <source>Carriers and copies are listed only with no grouping.</source>
        <translation>载体和拷贝仅在不分组时列出。</translation>
    </message>
    <message>
        <source>Carriers and copies, not counted: {0:,}</source>
        <translation>载体和拷贝（不计入）：{0:,}</translation>
    </message>
    <message>
        <source>Causes of idle gaps</source>
        <translation>空闲空隙的原因</translation>
    </message>
    <message>
        <source>Checks that could not be made ({count})</source>
        <translation>无法进行的检查（{count}）</translation>
    </message>
    <message>
        <source>Checks that found nothing ({count})</source>
        <translation>未发现问题的检查（{count}）</translation>
    </message>
    <message>
        <source>Clear the selection</source>
        <translation>清除选择</translation>
    </message>
    <message>
        <source>Click a row for the pair of kernels that differs most.</source>
        <translation>点击一行，查看差异最大的一对 Kernel。</translation>
    </message>
    <message>
        <source>Collectives that it joined much later than the other ranks.</source>
        <translation>它明显晚于其他 Rank 加入的集合通信次数。</translation>
    </message>
    <message>
        <source>Collectives: {0:,}. Exposed: {1}.</source>
        <translation>集合通信：{0:,} 次。未掩盖：{1}。</translation>
    </message>
    <message>
        <source>Colour by Kind</source>
        <translation>按类别着色</translation>
    </message>
    <message>
        <source>Compute and communication in one</source>
        <translation>通算融合</translation>
    </message>
    <message>
        <source>Compute graph</source>
        <translation>计算图</translation>
    </message>
    <message>
        <source>Compute kernels by type</source>
        <translation>按类型统计的计算 Kernel</translation>
    </message>
    <message>
        <source>Compute node</source>
        <translation>计算节点</translation>
    </message>
    <message>
        <source>Compute node attributes</source>
        <translation>计算节点属性</translation>
    </message>
    <message>
        <source>Compute node inputs</source>
        <translation>计算节点输入</translation>
    </message>
    <message>
        <source>Compute node outputs</source>
        <translation>计算节点输出</translation>
    </message>
    <message>
        <source>Compute type</source>
        <translation>计算节点类型</translation>
    </message>
    <message>
        <source>Computed from the kernels</source>
        <translation>由 Kernel 计算得出</translation>
    </message>
    <message>
        <source>Connected inputs</source>
        <translation>已连接的输入</translation>
    </message>
    <message>
        <source>Copies</source>
        <translation>拷贝</translation>
    </message>
    <message>
        <source>Copy (not counted)</source>
        <translation>拷贝（不计入）</translation>
    </message>
    <message>
        <source>Copy from pinned memory with non_blocking=True, and fetch the next batch on a second stream while this one computes.</source>
        <translation>从锁页内存以 non_blocking=True 拷贝，并在计算当前 batch 时用另一条流预取下一个。</translation>
    </message>
    <message>
        <source>Count: {0:,}</source>
        <translation>次数：{0:,}</translation>
    </message>
    <message>
        <source>Damaged</source>
        <translation>已损坏</translation>
    </message>
    <message>
        <source>Data loader</source>
        <translation>数据加载</translation>
    </message>
    <message>
        <source>Data loading</source>
        <translation>数据加载</translation>
    </message>
    <message>
        <source>Declared {0}</source>
        <translation>声明 {0}</translation>
    </message>
    <message>
        <source>Decode</source>
        <translation>Decode</translation>
    </message>
    <message>
        <source>Definitions</source>
        <translation>定义</translation>
    </message>
    <message>
        <source>Dequeue slice</source>
        <translation>出队切片</translation>
    </message>
    <message>
        <source>Device time by launching operator</source>
        <translation>按下发算子统计的设备耗时</translation>
    </message>
    <message>
        <source>Device {0}</source>
        <translation>设备 {0}</translation>
    </message>
    <message>
        <source>Difference</source>
        <translation>差异</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Double-click a part to see what is behind it. The wheel zooms.</source>
        <translation>双击某一部分可查看其明细。滚轮可缩放。</translation>
    </message>
    <message>
        <source>Double-click to enter a subgraph</source>
        <translation>双击进入子图</translation>
    </message>
    <message>
        <source>Double-click to fold</source>
        <translation>双击折叠</translation>
    </message>
    <message>
        <source>Double-click to unfold</source>
        <translation>双击展开</translation>
    </message>
    <message>
        <source>Drag across the timeline to select a range first.</source>
        <translation>请先在时间线上拖动以选择范围。</translation>
    </message>
    <message>
        <source>Drag across the timeline, or select a slice and press M.</source>
        <translation>在时间线上拖动，或选中一个切片后按 M。</translation>
    </message>
    <message>
        <source>Drag to measure. T or Esc puts the tool away.</source>
        <translation>拖动以测量。按 T 或 Esc 退出。</translation>
    </message>
    <message>
        <source>Draw only the time that the timeline shows</source>
        <translation>只绘制时间线显示的时间段</translation>
    </message>
    <message>
        <source>Drop a capture here</source>
        <translation>将采集数据拖到此处</translation>
    </message>
    <message>
        <source>Drop its profile here to see times</source>
        <translation>将其性能数据拖到此处即可查看耗时</translation>
    </message>
    <message>
        <source>Duration</source>
        <translation>耗时</translation>
    </message>
    <message>
        <source>Duration against call order. Click a point to select its kernel.</source>
        <translation>耗时随调用顺序的变化。点击一个点可选中其 Kernel。</translation>
    </message>
    <message>
        <source>Durations</source>
        <translation>耗时</translation>
    </message>
    <message>
        <source>Each collective has a fixed cost, which outweighs so little data. Merge them into fewer, larger ones: use larger buckets or a larger batch, or gather the values into one tensor.</source>
        <translation>每次集合通信都有固定开销，数据这么少时开销占主导。将它们合并为更少、更大的通信：增大分桶或 batch，或把这些值合并到一个张量中。</translation>
    </message>
    <message>
        <source>Each instant of a step counts for one operator: the outermost.</source>
        <translation>迭代中的每一时刻只计入最外层的算子。</translation>
    </message>
    <message>
        <source>Each layer (one is odd)</source>
        <translation>各层（有一层异常）</translation>
    </message>
    <message>
        <source>Earlier work or idle</source>
        <translation>先前的任务或空闲</translation>
    </message>
    <message>
        <source>Edge</source>
        <translation>首尾</translation>
    </message>
    <message>
        <source>Edit Note</source>
        <translation>编辑备注</translation>
    </message>
    <message>
        <source>Edit {0}, then choose File &gt; Kernel Rules &gt; Read Rules Again.</source>
        <translation>编辑 {0}，然后选择“文件 &gt; Kernel 规则 &gt; 重新读取规则”。</translation>
    </message>
    <message>
        <source>Edited here. The file and the times are unchanged.</source>
        <translation>已在此编辑。文件和耗时均未改变。</translation>
    </message>
    <message>
        <source>End</source>
        <translation>结束</translation>
    </message>
    <message>
        <source>Enlarge</source>
        <translation>放大</translation>
    </message>
    <message>
        <source>Enqueue</source>
        <translation>入队</translation>
    </message>
    <message>
        <source>Enqueue slice</source>
        <translation>入队切片</translation>
    </message>
    <message>
        <source>Enqueue to dequeue</source>
        <translation>入队到出队</translation>
    </message>
    <message>
        <source>Enter {name}</source>
        <translation>进入 {name}</translation>
    </message>
    <message>
        <source>Events</source>
        <translation>事件</translation>
    </message>
    <message>
        <source>Every word must occur, in upper or lower case.</source>
        <translation>须包含每个词，不区分大小写。</translation>
    </message>
    <message>
        <source>Evidence</source>
        <translation>证据</translation>
    </message>
    <message>
        <source>Evidence and rule</source>
        <translation>证据与规则</translation>
    </message>
    <message>
        <source>Exact duration</source>
        <translation>精确耗时</translation>
    </message>
    <message>
        <source>Exact self time</source>
        <translation>精确自身耗时</translation>
    </message>
    <message>
        <source>Exact start</source>
        <translation>精确开始时间</translation>
    </message>
    <message>
        <source>Examples</source>
        <translation>示例</translation>
    </message>
    <message>
        <source>Execution order, not data flow</source>
        <translation>执行顺序，而非数据流</translation>
    </message>
    <message>
        <source>Expand All Tracks</source>
        <translation>展开全部泳道</translation>
    </message>
    <message>
        <source>Export Graph</source>
        <translation>导出图</translation>
    </message>
    <message>
        <source>Export Picture</source>
        <translation>导出图片</translation>
    </message>
    <message>
        <source>Export Picture…</source>
        <translation>导出图片…</translation>
    </message>
    <message>
        <source>Export Range as Trace</source>
        <translation>将范围导出为 Trace</translation>
    </message>
    <message>
        <source>Export Range as Trace…</source>
        <translation>将范围导出为 Trace…</translation>
    </message>
    <message>
        <source>Export Report</source>
        <translation>导出报告</translation>
    </message>
    <message>
        <source>Export as CSV</source>
        <translation>导出为 CSV</translation>
    </message>
    <message>
        <source>Export as CSV…</source>
        <translation>导出为 CSV…</translation>
    </message>
    <message>
        <source>Export as PN&amp;G…</source>
        <translation>导出为 PNG(&amp;G)…</translation>
    </message>
    <message>
        <source>Export as S&amp;VG…</source>
        <translation>导出为 SVG(&amp;V)…</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>导出…</translation>
    </message>
    <message>
        <source>Exposed</source>
        <translation>未掩盖</translation>
    </message>
    <message>
        <source>Exposed collectives</source>
        <translation>未掩盖的集合通信</translation>
    </message>
    <message>
        <source>Exposed comm.</source>
        <translation>未掩盖通信</translation>
    </message>
    <message>
        <source>Exposed communication</source>
        <translation>未掩盖的通信</translation>
    </message>
    <message>
        <source>Exposed for {0} {1}</source>
        <translation>未掩盖 {0}{1}</translation>
    </message>
    <message>
        <source>Exposed from</source>
        <translation>未掩盖起点</translation>
    </message>
    <message>
        <source>Exposed sends and receives</source>
        <translation>未掩盖的发送和接收</translation>
    </message>
    <message>
        <source>Exposed stretches</source>
        <translation>未掩盖区间</translation>
    </message>
    <message>
        <source>Exposed transfers</source>
        <translation>未掩盖的传输</translation>
    </message>
    <message>
        <source>Extra computing</source>
        <translation>多出的计算</translation>
    </message>
    <message>
        <source>Extra idle</source>
        <translation>多出的空闲</translation>
    </message>
    <message>
        <source>F&amp;old</source>
        <translation>折叠(&amp;O)</translation>
    </message>
    <message>
        <source>Facts</source>
        <translation>基本信息</translation>
    </message>
    <message>
        <source>Faster: a step takes {share:.1%} less time, from {before} to {after}.</source>
        <translation>变快：每个迭代的耗时减少 {share:.1%}，从 {before} 降至 {after}。</translation>
    </message>
    <message>
        <source>Few or none of the kernels match when grouped this way, as the two sides label them differently. That is why they show as added and removed.</source>
        <translation>两侧对 Kernel 的标注不同，按此方式分组几乎无法匹配，因此显示为新增和移除。</translation>
    </message>
    <message>
        <source>Fields</source>
        <translation>字段</translation>
    </message>
    <message>
        <source>File</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>Files</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>Files Rea&amp;d…</source>
        <translation>已读文件(&amp;D)…</translation>
    </message>
    <message>
        <source>Files read</source>
        <translation>已读文件</translation>
    </message>
    <message>
        <source>Files read · 1 note</source>
        <translation>已读文件 · 1 条说明</translation>
    </message>
    <message>
        <source>Files read · 1 warning</source>
        <translation>已读文件 · 1 条警告</translation>
    </message>
    <message>
        <source>Files read · {count} notes</source>
        <translation>已读文件 · {count} 条说明</translation>
    </message>
    <message>
        <source>Files read · {count} warnings</source>
        <translation>已读文件 · {count} 条警告</translation>
    </message>
    <message>
        <source>Files used</source>
        <translation>使用的文件</translation>
    </message>
    <message>
        <source>Filling a table for its first use… {0:.0%}</source>
        <translation>首次使用，正在填充表… {0:.0%}</translation>
    </message>
    <message>
        <source>Filter</source>
        <translation>筛选</translation>
    </message>
    <message>
        <source>Filter Tracks</source>
        <translation>筛选泳道</translation>
    </message>
    <message>
        <source>Filter kernels</source>
        <translation>筛选 Kernel</translation>
    </message>
    <message>
        <source>Filter on any column, such as a duration over 10us</source>
        <translation>按任意列筛选，例如耗时超过 10us</translation>
    </message>
    <message>
        <source>Filter on this column…</source>
        <translation>按此列筛选…</translation>
    </message>
    <message>
        <source>Filter tracks</source>
        <translation>筛选泳道</translation>
    </message>
    <message>
        <source>First kernel</source>
        <translation>首个 Kernel</translation>
    </message>
    <message>
        <source>For the missing figures, record at Level1 or above, and keep communication.json or analysis.db with the capture.</source>
        <translation>要获得缺少的数据，请以 Level1 或更高级别采集，并将 communication.json 或 analysis.db 与采集数据放在一起。</translation>
    </message>
    <message>
        <source>For {time} of exposed time in {collectives}, this capture cannot tell waiting from transfer.</source>
        <translation>{collectives}的未掩盖时间中有 {time}，此采集数据无法区分等待与传输。</translation>
    </message>
    <message>
        <source>Framework operator</source>
        <translation>框架算子</translation>
    </message>
    <message>
        <source>Framework operator slice</source>
        <translation>框架算子切片</translation>
    </message>
    <message>
        <source>Gaps in which the next kernel had been launched. Reported from 15% of the steps&apos; time.</source>
        <translation>下一个 Kernel 已下发的空隙。达到迭代时间的 15% 时报告。</translation>
    </message>
    <message>
        <source>Gaps in which the next kernel was launched late, or was still in the task queue. Reported from 10% of the steps&apos; time.</source>
        <translation>下一个 Kernel 下发过晚或仍在任务队列中的空隙。达到迭代时间的 10% 时报告。</translation>
    </message>
    <message>
        <source>Gaps spent collecting garbage. Reported from 5% of the steps&apos; time.</source>
        <translation>用于垃圾回收的空隙。达到迭代时间的 5% 时报告。</translation>
    </message>
    <message>
        <source>Gaps spent compiling or loading kernels. Reported from 5% of the steps&apos; time.</source>
        <translation>用于编译或加载 Kernel 的空隙。达到迭代时间的 5% 时报告。</translation>
    </message>
    <message>
        <source>Gaps spent copying. Reported from 5% of the steps&apos; time.</source>
        <translation>用于拷贝的空隙。达到迭代时间的 5% 时报告。</translation>
    </message>
    <message>
        <source>Gaps spent in the DataLoader. Reported from 5% of the steps&apos; time.</source>
        <translation>耗在 DataLoader 中的空隙。达到迭代时间的 5% 时报告。</translation>
    </message>
    <message>
        <source>Gaps that follow a synchronisation. Reported from 5% of the steps&apos; time.</source>
        <translation>同步之后的空隙。达到迭代时间的 5% 时报告。</translation>
    </message>
    <message>
        <source>Gaps whose cause was not recorded. Reported from 15% of the steps&apos; time.</source>
        <translation>未记录原因的空隙。达到迭代时间的 15% 时报告。</translation>
    </message>
    <message>
        <source>Group allocations</source>
        <translation>对分配分组</translation>
    </message>
    <message>
        <source>Group name</source>
        <translation>通信组名称</translation>
    </message>
    <message>
        <source>Highest: {0}</source>
        <translation>最高：{0}</translation>
    </message>
    <message>
        <source>Host time by operator</source>
        <translation>按算子的主机耗时</translation>
    </message>
    <message>
        <source>Host time cannot be compared: one side has no kernels, or no host operators.</source>
        <translation>无法比较主机耗时：有一侧没有 Kernel 或没有主机算子。</translation>
    </message>
    <message>
        <source>How much longer it was free in that collective&apos;s step than the median rank of its stage.</source>
        <translation>在该集合通信所在的迭代中，它比同阶段的中位 Rank 多空闲多久。</translation>
    </message>
    <message>
        <source>How much longer that takes it in a step.</source>
        <translation>这一项在每个迭代中多花多少时间。</translation>
    </message>
    <message>
        <source>How much longer the other ranks of its stage wait in a step than it does.</source>
        <translation>每个迭代中，同阶段其他 Rank 比它多等待多久。</translation>
    </message>
    <message>
        <source>How much more it computed in that collective&apos;s step than the median rank of its stage.</source>
        <translation>在该集合通信所在的迭代中，它比同阶段的中位 Rank 多计算多久。</translation>
    </message>
    <message>
        <source>Idle gaps</source>
        <translation>空闲空隙</translation>
    </message>
    <message>
        <source>Idle time by cause</source>
        <translation>按原因统计的空闲时间</translation>
    </message>
    <message>
        <source>Idle time of unknown cause</source>
        <translation>原因未知的空闲时间</translation>
    </message>
    <message>
        <source>In a step, on its median rank.</source>
        <translation>每个迭代中，取其中位 Rank。</translation>
    </message>
    <message>
        <source>In all steps, on the rank that waited longest.</source>
        <translation>所有迭代合计，取等待最久的 Rank。</translation>
    </message>
    <message>
        <source>In all steps. A finding counts only the part that computing does not hide.</source>
        <translation>所有迭代的合计。诊断结果只计入未被计算掩盖的部分。</translation>
    </message>
    <message>
        <source>In all {count:,} steps</source>
        <translation>全部 {count:,} 个迭代合计</translation>
    </message>
    <message>
        <source>In all, {kernels} ran for {total}, and for {alone} of that nothing else did.</source>
        <translation>{kernels} 共运行 {total}，其中 {alone} 没有其他 Kernel 运行。</translation>
    </message>
    <message>
        <source>In graph</source>
        <translation>所在图</translation>
    </message>
    <message>
        <source>Its capture</source>
        <translation>其采集数据</translation>
    </message>
    <message>
        <source>Its operator is not in this capture.</source>
        <translation>其算子不在此采集数据中。</translation>
    </message>
    <message>
        <source>Late ranks, worst first</source>
        <translation>慢 Rank（最严重的在前）</translation>
    </message>
    <message>
        <source>Load Rules</source>
        <translation>加载规则</translation>
    </message>
    <message>
        <source>Loaded</source>
        <translation>已加载</translation>
    </message>
    <message>
        <source>Longest wait</source>
        <translation>最长等待</translation>
    </message>
    <message>
        <source>Lowest: {0}</source>
        <translation>最低：{0}</translation>
    </message>
    <message>
        <source>Main</source>
        <translation>主线程</translation>
    </message>
    <message>
        <source>Model inputs</source>
        <translation>模型输入</translation>
    </message>
    <message>
        <source>Model outputs</source>
        <translation>模型输出</translation>
    </message>
    <message>
        <source>Model resources</source>
        <translation>模型资源</translation>
    </message>
    <message>
        <source>More per step</source>
        <translation>每迭代多出</translation>
    </message>
    <message>
        <source>More tracks</source>
        <translation>更多泳道</translation>
    </message>
    <message>
        <source>More: {0}</source>
        <translation>更多：{0}</translation>
    </message>
    <message>
        <source>Most of this time lies between steps, where the server schedules requests and prepares inputs. Let that overlap the model: turn on vLLM&apos;s --async-scheduling, or SGLang&apos;s overlap scheduler.</source>
        <translation>这些时间大多在迭代之间，此时服务端在调度请求、准备输入。让它与模型执行重叠：开启 vLLM 的 --async-scheduling，或 SGLang 的 overlap scheduler。</translation>
    </message>
    <message>
        <source>No check found enough lost time in {time} of steps to report it.</source>
        <translation>在 {time} 的迭代时间内，各项检查发现的时间损失均未达到报告阈值。</translation>
    </message>
    <message>
        <source>No clear change: a step went from {before} to {after}. With one step on each side, that may be chance.</source>
        <translation>没有明显变化：每个迭代从 {before} 变为 {after}。两侧各只有一个迭代，这可能是偶然。</translation>
    </message>
    <message>
        <source>No findings.</source>
        <translation>未发现问题。</translation>
    </message>
    <message>
        <source>No pipe ratios</source>
        <translation>无流水线占比</translation>
    </message>
    <message>
        <source>No rank is late, but every rank waits at least {wait} a step for data.</source>
        <translation>没有慢 Rank，但每个 Rank 每个迭代都至少等待数据 {wait}。</translation>
    </message>
    <message>
        <source>No rank is late.</source>
        <translation>没有慢 Rank。</translation>
    </message>
    <message>
        <source>No rank that is loaded is late; the captures cannot tell about the other {absent:,}.</source>
        <translation>已加载的 Rank 都不慢；其余 {absent:,} 个无法从采集数据判断。</translation>
    </message>
    <message>
        <source>No rank that is loaded is late; the captures do not say whether the job has more.</source>
        <translation>已加载的 Rank 都不慢；采集数据未说明作业是否还有其他 Rank。</translation>
    </message>
    <message>
        <source>No shapes recorded</source>
        <translation>未记录形状</translation>
    </message>
    <message>
        <source>Not checked. {0}</source>
        <translation>未检查。{0}</translation>
    </message>
    <message>
        <source>Not counted</source>
        <translation>不计入</translation>
    </message>
    <message>
        <source>Not counted: {0:,}</source>
        <translation>未计入：{0:,}</translation>
    </message>
    <message>
        <source>Not grouped</source>
        <translation>不分组</translation>
    </message>
    <message>
        <source>Not loaded</source>
        <translation>未加载</translation>
    </message>
    <message>
        <source>Nothing to compare yet.
Open the other run with Open Folder…, or with Open File… under its arrow.</source>
        <translation>还没有可对比的内容。
请用“打开文件夹…”或其箭头下的“打开文件…”打开另一次运行。</translation>
    </message>
    <message>
        <source>Nothing to compare yet.
Open the other run with Open Folder…, or with Open File… under its arrow. Or choose another step above.</source>
        <translation>还没有可对比的内容。
请用“打开文件夹…”或其箭头下的“打开文件…”打开另一次运行，或在上方选择另一个迭代。</translation>
    </message>
    <message>
        <source>Of the bytes of all allocations that are alive.</source>
        <translation>占全部存活分配字节数的比例。</translation>
    </message>
    <message>
        <source>Of the idle time that is listed.</source>
        <translation>占所列空闲时间的比例。</translation>
    </message>
    <message>
        <source>Of the ranks loaded, {rank} arrives last, by {late} a step, but it spends {own} in collectives itself, so a rank that is not loaded may be later still.</source>
        <translation>已加载的 Rank 中 {rank} 最晚到达，每个迭代晚 {late}；但它自己也在集合通信中花了 {own}，因此未加载的 Rank 可能更晚。</translation>
    </message>
    <message>
        <source>Of the steps&apos; time: from the start of the first step to the end of the last.</source>
        <translation>占迭代时间的比例：从第一个迭代开始到最后一个迭代结束。</translation>
    </message>
    <message>
        <source>On the rank that waited longest in it.</source>
        <translation>取其中等待最久的 Rank。</translation>
    </message>
    <message>
        <source>Peak of the whole run: {0}</source>
        <translation>整个运行的峰值：{0}</translation>
    </message>
    <message>
        <source>Peak of the whole run: {0}, summed from the allocations</source>
        <translation>整个运行的峰值：{0}，由各次分配累加得出</translation>
    </message>
    <message>
        <source>Previous step</source>
        <translation>上一个迭代</translation>
    </message>
    <message>
        <source>Ranks loaded</source>
        <translation>已加载 Rank 数</translation>
    </message>
    <message>
        <source>Ranks waited for</source>
        <translation>被等待的 Rank</translation>
    </message>
    <message>
        <source>Ranks with markers in the workspace that were not found: {0}.</source>
        <translation>工作区中带有标记但未找到的 Rank：{0} 个。</translation>
    </message>
    <message>
        <source>Ranks {0}</source>
        <translation>Rank {0}</translation>
    </message>
    <message>
        <source>Save Graph As</source>
        <translation>图另存为</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>搜索</translation>
    </message>
    <message>
        <source>Search slices, kernels, nodes</source>
        <translation>搜索切片、Kernel、节点</translation>
    </message>
    <message>
        <source>The device was idle for most of it.</source>
        <translation>设备大部分时间空闲。</translation>
    </message>
    <message>
        <source>The device was idle for {total} after a synchronisation, while the host prepared the next launch. The synchronising calls themselves took only {blocked}.</source>
        <translation>同步之后，主机准备下一次下发期间，设备空闲了 {total}。同步调用本身只用了 {blocked}。</translation>
    </message>
    <message>
        <source>The difference, as a share of the time before.</source>
        <translation>差值占之前耗时的比例。</translation>
    </message>
    <message>
        <source>The duration less waiting and transfer. Where one of those is blank, it lies in here.</source>
        <translation>耗时减去等待和传输。两者中为空的一项也包含在内。</translation>
    </message>
    <message>
        <source>The position in the group of the rank waited for, counted from 0.</source>
        <translation>所等待的 Rank 在通信组内的位置，从 0 开始。</translation>
    </message>
    <message>
        <source>The rank waited for, where the group&apos;s ranks are known. It may itself have been waiting.</source>
        <translation>所等待的 Rank，需已知通信组的成员。该 Rank 自身也可能在等待。</translation>
    </message>
    <message>
        <source>The rank&apos;s mean step. Click to open the rank.</source>
        <translation>该 Rank 的平均迭代。单击打开该 Rank。</translation>
    </message>
    <message>
        <source>The ranks in the group.</source>
        <translation>通信组内的 Rank。</translation>
    </message>
    <message>
        <source>The same in each replay of its graph.</source>
        <translation>在其所属图的每次重放中都相同。</translation>
    </message>
    <message>
        <source>The selected kernel is not counted, so no group holds it.</source>
        <translation>所选 Kernel 未计入统计，因此不属于任何分组。</translation>
    </message>
    <message>
        <source>The selected kernel is outside this step.</source>
        <translation>所选 Kernel 不在此迭代中。</translation>
    </message>
    <message>
        <source>The share of a kernel&apos;s cycles in which each pipe was busy, weighted by duration. Pipes work at once, so the shares overlap. A pipe limits a kernel only if it is busy for most of it.</source>
        <translation>Kernel 的周期中各流水线忙碌的占比，按耗时加权。流水线并行工作，因此占比会重叠。只有大部分时间都忙碌的流水线才是瓶颈。</translation>
    </message>
    <message>
        <source>These are the marked steps: what repeats inside them is layers.</source>
        <translation>这些是打点的迭代：其内部重复的是网络层。</translation>
    </message>
    <message>
        <source>These are the vendor&apos;s figures, as the capture has no kernels.</source>
        <translation>采集数据中没有 Kernel，以下是厂商给出的数据。</translation>
    </message>
    <message>
        <source>These kernels had been launched, and waited for something that the capture does not show: an event, another process on the device, or kernels that were not recorded. The host is not the cause. Open the longest gap, and look at the other streams.</source>
        <translation>这些 Kernel 已经下发，却在等待采集数据中看不到的东西：某个 event、设备上的其他进程，或未被记录的 Kernel。原因不在主机。请打开最长的空隙，查看其他流。</translation>
    </message>
    <message>
        <source>These kernels have no pipe ratios. Only kernels on an NPU&apos;s AI cores have them, when recorded at Level1 or above with aic_metrics=PipeUtilization.</source>
        <translation>这些 Kernel 没有流水线占比。只有 NPU AI Core 上的 Kernel 才有，且需以 Level1 或更高级别、aic_metrics=PipeUtilization 采集。</translation>
    </message>
    <message>
        <source>These operators go through aclop, which compiles each new shape and is slow to launch. Call torch_npu.npu.set_compile_mode(jit_compile=False), and set torch_npu.npu.config.allow_internal_format = False, so that the prebuilt aclnn kernels run.</source>
        <translation>这些算子走 aclop，每遇到新形状都要编译，下发也慢。请调用 torch_npu.npu.set_compile_mode(jit_compile=False)，并设置 torch_npu.npu.config.allow_internal_format = False，改用预编译的 aclnn Kernel。</translation>
    </message>
    <message>
        <source>This capture has no device kernels, so idle time is unknown.</source>
        <translation>此采集没有设备 Kernel，无法得知空闲时间。</translation>
    </message>
    <message>
        <source>This stage waits for another. Compare all ranks (the Ranks page or npuscope ranks) to see which stage is slow. Balance the layers between the stages, and use more micro-batches.</source>
        <translation>此阶段在等待另一个阶段。在 Rank 页面或用 npuscope ranks 对比所有 Rank，查看哪个阶段较慢。均衡各阶段的层数，并增加 micro-batch 数量。</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>Time in collectives while nothing computed, whose cause is not known. Reported from 10% of the steps&apos; time.</source>
        <translation>集合通信期间没有计算且原因未知的时间。达到迭代时间的 10% 时报告。</translation>
    </message>
    <message>
        <source>Time in sends and receives while nothing computed, less their known transfers. Reported from 5% of the steps&apos; time.</source>
        <translation>发送和接收期间没有计算的时间，扣除已知的传输。达到迭代时间的 5% 时报告。</translation>
    </message>
    <message>
        <source>Time in which collectives moved data while nothing computed. Reported from 5% of the steps&apos; time.</source>
        <translation>集合通信传输数据且没有计算的时间。达到迭代时间的 5% 时报告。</translation>
    </message>
    <message>
        <source>Time in which collectives waited for a peer while nothing computed. Reported from 5% of the steps&apos; time.</source>
        <translation>集合通信等待对端且没有计算的时间。达到迭代时间的 5% 时报告。</translation>
    </message>
    <message>
        <source>Time in which one of its kernels computed.</source>
        <translation>它的某个 Kernel 在计算的时间。</translation>
    </message>
    <message>
        <source>Time in which the device runs no kernel or collective.</source>
        <translation>设备既不运行 Kernel 也不运行集合通信的时间。</translation>
    </message>
    <message>
        <source>Typical</source>
        <translation>典型迭代</translation>
    </message>
    <message>
        <source>Typical {0}, longest {1}</source>
        <translation>典型 {0}，最长 {1}</translation>
    </message>
    <message>
        <source>Waited for</source>
        <translation>等待对象</translation>
    </message>
    <message>
        <source>Waited for rank</source>
        <translation>所等待的 Rank</translation>
    </message>
    <message>
        <source>Waited {time} for rank {place} of its group.</source>
        <translation>等待组内 Rank {place} 共 {time}。</translation>
    </message>
    <message>
        <source>Waited {time} for rank {rank}.</source>
        <translation>等待 Rank {rank} 共 {time}。</translation>
    </message>
    <message>
        <source>Waited {time}.</source>
        <translation>等待了 {time}。</translation>
    </message>
    <message>
        <source>Waiting</source>
        <translation>等待</translation>
    </message>
    <message>
        <source>Waiting for another pipeline stage</source>
        <translation>等待另一个流水线阶段</translation>
    </message>
    <message>
        <source>Waiting for other ranks</source>
        <translation>等待其他 Rank</translation>
    </message>
    <message>
        <source>Waiting for rank {rank}</source>
        <translation>等待 Rank {rank}</translation>
    </message>
    <message>
        <source>Waiting for rank {rank} of a group</source>
        <translation>等待某通信组内的 Rank {rank}</translation>
    </message>
    <message>
        <source>Watch the temperature and power of every card with npu-smi info during the run, and have the cooling and power supply of those that slow down checked.</source>
        <translation>运行期间用 npu-smi info 观察每张卡的温度和功耗，并检查降频的卡的散热和供电。</translation>
    </message>
    <message>
        <source>among kernels that are ready, the lowest runs first</source>
        <translation>就绪的 Kernel 中，数值最小的先运行</translation>
    </message>
    <message>
        <source>annotations</source>
        <translation>标注</translation>
    </message>
    <message>
        <source>in step {0}</source>
        <translation>（迭代 {0}）</translation>
    </message>
    <message>
        <source>in the whole capture</source>
        <translation>（整个采集）</translation>
    </message>
    <message>
        <source>not connected</source>
        <translation>未连接</translation>
    </message>
    <message>
        <source>not in this dump: GE writes it only with DUMP_GE_GRAPH=1</source>
        <translation>此 dump 中没有：仅当 DUMP_GE_GRAPH=1 时 GE 才会写出</translation>
    </message>
    <message>
        <source>not loaded</source>
        <translation>未加载</translation>
    </message>
    <message>
        <source>not loaded, or without this step</source>
        <translation>未加载，或没有此迭代</translation>
    </message>
    <message>
        <source>not used</source>
        <translation>未使用</translation>
    </message>
    <message>
        <source>planes</source>
        <translation>平面</translation>
    </message>
    <message>
        <source>prefill</source>
        <translation>Prefill</translation>
    </message>
    <message>
        <source>prefill and decode</source>
        <translation>Prefill 和 Decode</translation>
    </message>
    <message>
        <source>rank {rank}</source>
        <translation>Rank {rank}</translation>
    </message>
    <message>
        <source>summed over {0:,} devices</source>
        <translation>{0:,} 个设备之和</translation>
    </message>
    <message>
        <source>their count or offsets point outside the record</source>
        <translation>其数量或偏移超出了记录范围</translation>
    </message>
    <message>
        <source>this guarder releases its input {0}, {1}</source>
        <translation>此 guarder 释放其输入 {0}，{1}</translation>
    </message>
    <message>
        <source>threads</source>
        <translation>线程</translation>
    </message>
    <message>
        <source>{0} at stake, {1:.1%} of the whole time</source>
        <translation>可节省 {0}，占总时间的 {1:.1%}</translation>
    </message>
    <message>
        <source>{0} from its first kernel to its last</source>
        <translation>从第一个 Kernel 到最后一个共 {0}</translation>
    </message>
    <message>
        <source>{0}, going by kernel names</source>
        <translation>{0}（根据 Kernel 名称推断）</translation>
    </message>
    <message>
        <source>{0}, per step: the largest changes</source>
        <translation>{0}（每迭代）：变化最大的几项</translation>
    </message>
    <message>
        <source>{0}, with axes {1} inserted</source>
        <translation>{0}，插入了轴 {1}</translation>
    </message>
    <message>
        <source>{count:,} ranks are late; the others wait longest for {rank}, {late} a step.</source>
        <translation>{count:,} 个 Rank 慢；其他 Rank 等待 {rank} 最久，每个迭代 {late}。</translation>
    </message>
    <message>
        <source>{module} slowed down most: its own kernels went from {before} to {after}.</source>
        <translation>{module} 变慢最多：其自身的 Kernel 从 {before} 变为 {after}。</translation>
    </message>
    <message>
        <source>{module} sped up most: its own kernels went from {before} to {after}.</source>
        <translation>{module} 加快最多：其自身的 Kernel 从 {before} 变为 {after}。</translation>
    </message>
    <message>
        <source>{share:.0%} of the time</source>
        <translation>占总时间 {share:.0%}</translation>
    </message>
    <message>
        <source>± after</source>
        <translation>± 之后</translation>
    </message>
    <message>
        <source>± before</source>
        <translation>± 之前</translation>
    </message>
    <message>
        <source>± is the standard deviation. {0}</source>
        <translation>± 为标准差。{0}</translation>
    </message>
    <message>
        <source>‹ Findings</source>
        <translation>‹ 诊断</translation>
    </message>
    <message>
        <source>‹ Groups</source>
        <translation>‹ 分组</translation>
    </message>
    <message>
        <source>Findings</source>
        <translation>诊断</translation>
    </message>
    <message>
        <source>A collective runs, and no compute kernel does.</source>
        <translation>有集合通信在运行，且没有计算 Kernel 在运行。</translation>
    </message>
    <message>
        <source>A file is damaged, so nodes that it lacks may not be gone.</source>
        <translation>有文件已损坏，其中缺少的节点未必已被移除。</translation>
    </message>
    <message>
        <source>A fusion scope: the compiler makes one kernel of these nodes</source>
        <translation>融合范围：编译器将这些节点编译为一个 Kernel</translation>
    </message>
    <message>
        <source>A multiply-add counts 2.</source>
        <translation>一次乘加计为 2。</translation>
    </message>
    <message>
        <source>A point&apos;s area is its time. A hollow one is a guess.</source>
        <translation>点的面积表示耗时，空心点为推测值。</translation>
    </message>
    <message>
        <source>A row belongs to the last one before it that is less deep.</source>
        <translation>每行属于它之前最近的、深度更浅的行。</translation>
    </message>
    <message>
        <source>Above the peak: check it</source>
        <translation>高于峰值：请核对</translation>
    </message>
    <message>
        <source>Active at allocation (bytes)</source>
        <translation>分配时活跃量 (字节)</translation>
    </message>
    <message>
        <source>Active at release (bytes)</source>
        <translation>释放时活跃量 (字节)</translation>
    </message>
    <message>
        <source>Active duration</source>
        <translation>活跃时长</translation>
    </message>
    <message>
        <source>Active release time (ns)</source>
        <translation>活跃释放时间 (ns)</translation>
    </message>
    <message>
        <source>Added</source>
        <translation>新增</translation>
    </message>
    <message>
        <source>Address</source>
        <translation>地址</translation>
    </message>
    <message>
        <source>All</source>
        <translation>全部</translation>
    </message>
    <message>
        <source>All types ({0:,})</source>
        <translation>所有类型（{0:,}）</translation>
    </message>
    <message>
        <source>Allocated at allocation (bytes)</source>
        <translation>分配时已分配量 (字节)</translation>
    </message>
    <message>
        <source>Allocated at release (bytes)</source>
        <translation>释放时已分配量 (字节)</translation>
    </message>
    <message>
        <source>Allocated before the recording</source>
        <translation>采集开始前已分配</translation>
    </message>
    <message>
        <source>Allocation time (ns)</source>
        <translation>分配时间 (ns)</translation>
    </message>
    <message>
        <source>An edge leads from this node to itself</source>
        <translation>有一条边从此节点指向自身</translation>
    </message>
    <message>
        <source>An output, and the input that it feeds.</source>
        <translation>一个输出及其连接的输入。</translation>
    </message>
    <message>
        <source>Any host tracks, launches, planes, counters and memory come with the rest.</source>
        <translation>主机泳道、下发、平面、计数器和内存（如有）将随其余部分一起加载。</translation>
    </message>
    <message>
        <source>At least one collective runs on the device.</source>
        <translation>设备上至少有一个集合通信在运行。</translation>
    </message>
    <message>
        <source>At least one compute kernel runs on the device.</source>
        <translation>设备上至少有一个计算 Kernel 在运行。</translation>
    </message>
    <message>
        <source>Attention</source>
        <translation>注意力</translation>
    </message>
    <message>
        <source>Bandwidth (B/s)</source>
        <translation>带宽 (B/s)</translation>
    </message>
    <message>
        <source>Before: {0}. After: {1}.</source>
        <translation>之前：{0}。之后：{1}。</translation>
    </message>
    <message>
        <source>Below both limits</source>
        <translation>低于两项上限</translation>
    </message>
    <message>
        <source>Below the compute peak</source>
        <translation>低于算力峰值</translation>
    </message>
    <message>
        <source>Below the memory&apos;s limit</source>
        <translation>低于内存带宽上限</translation>
    </message>
    <message>
        <source>Bound</source>
        <translation>瓶颈类型</translation>
    </message>
    <message>
        <source>Building the launch graph</source>
        <translation>正在构建下发图</translation>
    </message>
    <message>
        <source>Bus GB/s is blank where the group is unknown.</source>
        <translation>通信域未知时，总线 GB/s 留空。</translation>
    </message>
    <message>
        <source>Busiest pipe</source>
        <translation>最忙的流水</translation>
    </message>
    <message>
        <source>Busy moving data</source>
        <translation>忙于搬运数据</translation>
    </message>
    <message>
        <source>Busy with cube work</source>
        <translation>忙于 Cube 计算</translation>
    </message>
    <message>
        <source>Busy with scalar work</source>
        <translation>忙于标量计算</translation>
    </message>
    <message>
        <source>Busy with vector work</source>
        <translation>忙于向量计算</translation>
    </message>
    <message>
        <source>By Type</source>
        <translation>按类型</translation>
    </message>
    <message>
        <source>By module</source>
        <translation>按模块</translation>
    </message>
    <message>
        <source>By pass</source>
        <translation>按阶段</translation>
    </message>
    <message>
        <source>Bypass {0}</source>
        <translation>旁路 {0}</translation>
    </message>
    <message>
        <source>Bypass {0} nodes</source>
        <translation>旁路 {0} 个节点</translation>
    </message>
    <message>
        <source>Bytes per call</source>
        <translation>每次调用字节数</translation>
    </message>
    <message>
        <source>Cache hits can take it past the bandwidth.</source>
        <translation>缓存命中可使其超过带宽。</translation>
    </message>
    <message>
        <source>Call on the host</source>
        <translation>主机上的调用</translation>
    </message>
    <message>
        <source>Calls</source>
        <translation>调用次数</translation>
    </message>
    <message>
        <source>Cause of idle time: {0}</source>
        <translation>空闲原因：{0}</translation>
    </message>
    <message>
        <source>Changed</source>
        <translation>已更改</translation>
    </message>
    <message>
        <source>Choose a stage above the map to list its nodes.</source>
        <translation>在图上方选择一个阶段，即可列出其节点。</translation>
    </message>
    <message>
        <source>Choose a stage or a file to compare this graph with.</source>
        <translation>请选择要与此图对比的阶段或文件。</translation>
    </message>
    <message>
        <source>Class</source>
        <translation>类</translation>
    </message>
    <message>
        <source>Click a point to select its longest kernel.</source>
        <translation>单击一个点可选中其耗时最长的 Kernel。</translation>
    </message>
    <message>
        <source>Click to open the rank at this time.</source>
        <translation>点击可在此时刻打开该 Rank。</translation>
    </message>
    <message>
        <source>Click to show this stage</source>
        <translation>单击以显示此阶段</translation>
    </message>
    <message>
        <source>Communication outside the modules</source>
        <translation>模块之外的通信</translation>
    </message>
    <message>
        <source>Compare with</source>
        <translation>对比对象</translation>
    </message>
    <message>
        <source>Compare with any other graph</source>
        <translation>与任意其他图对比</translation>
    </message>
    <message>
        <source>Comparing</source>
        <translation>正在对比</translation>
    </message>
    <message>
        <source>Compiler&apos;s attributes</source>
        <translation>编译器属性</translation>
    </message>
    <message>
        <source>Convolutions</source>
        <translation>卷积</translation>
    </message>
    <message>
        <source>Copy the control edges of {0}</source>
        <translation>复制 {0} 的控制边</translation>
    </message>
    <message>
        <source>Costliest parts</source>
        <translation>耗时最多的部分</translation>
    </message>
    <message>
        <source>Count (elements)</source>
        <translation>数量 (元素)</translation>
    </message>
    <message>
        <source>Counted work averages {0:,.1f} TFLOP/s over {1}.</source>
        <translation>已统计的计算量在 {1} 内平均为 {0:,.1f} TFLOP/s。</translation>
    </message>
    <message>
        <source>Counters</source>
        <translation>计数器</translation>
    </message>
    <message>
        <source>Cube</source>
        <translation>Cube</translation>
    </message>
    <message>
        <source>Data edge</source>
        <translation>数据边</translation>
    </message>
    <message>
        <source>Data type</source>
        <translation>数据类型</translation>
    </message>
    <message>
        <source>Definition</source>
        <translation>定义</translation>
    </message>
    <message>
        <source>Dense peaks, remembered for “{0}”. An empty field keeps what npuscope found.</source>
        <translation>稠密峰值，将为“{0}”记住。留空则沿用 npuscope 得到的值。</translation>
    </message>
    <message>
        <source>Depth</source>
        <translation>深度</translation>
    </message>
    <message>
        <source>Detail</source>
        <translation>详情</translation>
    </message>
    <message>
        <source>Device id</source>
        <translation>设备 ID</translation>
    </message>
    <message>
        <source>Device syncs</source>
        <translation>设备同步</translation>
    </message>
    <message>
        <source>Domain</source>
        <translation>域</translation>
    </message>
    <message>
        <source>Double-click to show it there.</source>
        <translation>双击可在该图中显示。</translation>
    </message>
    <message>
        <source>Each input and output, once.</source>
        <translation>每个输入和输出各计一次。</translation>
    </message>
    <message>
        <source>Each layer</source>
        <translation>各层</translation>
    </message>
    <message>
        <source>Earlier work or a wait</source>
        <translation>先前任务或等待</translation>
    </message>
    <message>
        <source>Edges that no longer fit: {0:,}</source>
        <translation>不再匹配的边：{0:,}</translation>
    </message>
    <message>
        <source>Efficiency</source>
        <translation>效率</translation>
    </message>
    <message>
        <source>Elapse</source>
        <translation>总耗时</translation>
    </message>
    <message>
        <source>End thread id</source>
        <translation>结束线程 ID</translation>
    </message>
    <message>
        <source>Every kernel has a module.</source>
        <translation>每个 Kernel 都有所属模块。</translation>
    </message>
    <message>
        <source>FLOPs need shapes, and these kernels have none. Record with record_shapes=True, and on Ascend at Level1 or above.</source>
        <translation>计算 FLOPs 需要形状，而这些 Kernel 没有形状。请使用 record_shapes=True 采集；在昇腾上还需 Level1 或更高级别。</translation>
    </message>
    <message>
        <source>FLOPs per byte</source>
        <translation>每字节 FLOPs</translation>
    </message>
    <message>
        <source>FLOPs per call</source>
        <translation>每次调用 FLOPs</translation>
    </message>
    <message>
        <source>Faster than memory: cached</source>
        <translation>快于内存：命中缓存</translation>
    </message>
    <message>
        <source>Fastest layer</source>
        <translation>最快的层</translation>
    </message>
    <message>
        <source>File…</source>
        <translation>文件…</translation>
    </message>
    <message>
        <source>Fit Graph</source>
        <translation>显示全图</translation>
    </message>
    <message>
        <source>Fit Selection or All</source>
        <translation>缩放到所选或全部</translation>
    </message>
    <message>
        <source>Flame graph</source>
        <translation>火焰图</translation>
    </message>
    <message>
        <source>Flow ends that will read back on a nested slice: {0:,}.</source>
        <translation>重新读取时将落在嵌套切片上的连线端点：{0:,}。</translation>
    </message>
    <message>
        <source>Flows</source>
        <translation>连线</translation>
    </message>
    <message>
        <source>Flows that leave it, left out: {0:,}.</source>
        <translation>超出范围而未导出的连线：{0:,}。</translation>
    </message>
    <message>
        <source>Flows: {kind}</source>
        <translation>连线：{kind}</translation>
    </message>
    <message>
        <source>Fold All</source>
        <translation>全部折叠</translation>
    </message>
    <message>
        <source>Fold or Unfold Track</source>
        <translation>折叠或展开泳道</translation>
    </message>
    <message>
        <source>Follow Flow Backwards</source>
        <translation>沿连线回溯</translation>
    </message>
    <message>
        <source>Follow Flow Forwards</source>
        <translation>沿连线前进</translation>
    </message>
    <message>
        <source>Follow the &amp;System</source>
        <translation>跟随系统(&amp;S)</translation>
    </message>
    <message>
        <source>Follow these kernels to their operators. For Cast, keep neighbouring operators in one data type. For TransData, compare the input and output formats, and try torch_npu.npu.config.allow_internal_format = False.</source>
        <translation>从这些 Kernel 追溯到算子。对于 Cast，让相邻算子使用同一数据类型。对于 TransData，比较输入与输出格式，并尝试 torch_npu.npu.config.allow_internal_format = False。</translation>
    </message>
    <message>
        <source>Follow these kernels to their operators. Remove needless .to() and .contiguous() calls, and use channels_last for convolutions.</source>
        <translation>从这些 Kernel 追溯到算子。去掉多余的 .to() 和 .contiguous()，并对卷积使用 channels_last。</translation>
    </message>
    <message>
        <source>Follow timeline</source>
        <translation>跟随时间线</translation>
    </message>
    <message>
        <source>For sizes, record with a newer PyTorch and record_shapes.</source>
        <translation>如需大小，请用较新的 PyTorch 并开启 record_shapes 采集。</translation>
    </message>
    <message>
        <source>For the real modules, record with with_stack=True and with_modules=True.</source>
        <translation>要得到真实的模块，请在采集时设置 with_stack=True 和 with_modules=True。</translation>
    </message>
    <message>
        <source>For {0} of the {1} ranks loaded, there are only the vendor&apos;s figures.</source>
        <translation>已加载的 {1} 个 Rank 中，有 {0} 个仅有厂商数据。</translation>
    </message>
    <message>
        <source>Format</source>
        <translation>格式</translation>
    </message>
    <message>
        <source>Forward</source>
        <translation>前向</translation>
    </message>
    <message>
        <source>Forward to backward</source>
        <translation>前向到反向</translation>
    </message>
    <message>
        <source>Found by</source>
        <translation>匹配依据</translation>
    </message>
    <message>
        <source>Found in the repeating sequence of kernels.</source>
        <translation>根据重复的 Kernel 序列推断得出。</translation>
    </message>
    <message>
        <source>Free</source>
        <translation>空闲</translation>
    </message>
    <message>
        <source>Frequency drops</source>
        <translation>降频</translation>
    </message>
    <message>
        <source>From before the capture</source>
        <translation>采集之前分配</translation>
    </message>
    <message>
        <source>From before the capture: {0}</source>
        <translation>采集前分配：{0}</translation>
    </message>
    <message>
        <source>From its end to the next step&apos;s start.</source>
        <translation>从它结束到下一个迭代开始。</translation>
    </message>
    <message>
        <source>From its start until its mark and its last kernel have both ended. Without a mark on the host, it is the span of its kernels.</source>
        <translation>从它开始，到其打点和最后一个 Kernel 都结束为止。主机上没有打点时，取其 Kernel 的时间跨度。</translation>
    </message>
    <message>
        <source>From rank</source>
        <translation>源 Rank</translation>
    </message>
    <message>
        <source>From start to end, waiting included. A total is the sum.</source>
        <translation>从开始到结束，包括等待。合计为总和。</translation>
    </message>
    <message>
        <source>From that cause</source>
        <translation>该原因所占</translation>
    </message>
    <message>
        <source>From the first kernel of one module call or inferred layer to its last. Modules that hold nearly the whole model are left out.</source>
        <translation>从一次模块调用或一个推断层的第一个 Kernel 到最后一个。几乎包含整个模型的模块不显示。</translation>
    </message>
    <message>
        <source>From the first kernel of one replay of a graph to its last.</source>
        <translation>从图的一次重放的第一个 Kernel 到最后一个。</translation>
    </message>
    <message>
        <source>From the start of the capture</source>
        <translation>从采集开始时算起</translation>
    </message>
    <message>
        <source>From the start of the step on the host to its first kernel.</source>
        <translation>从主机上迭代开始到其第一个 Kernel 的时间。</translation>
    </message>
    <message>
        <source>From the step&apos;s end on the device to the next step&apos;s first kernel.</source>
        <translation>从该迭代在设备上结束到下一迭代第一个 Kernel 的时间。</translation>
    </message>
    <message>
        <source>From {0}</source>
        <translation>从 {0}</translation>
    </message>
    <message>
        <source>Full name</source>
        <translation>完整名称</translation>
    </message>
    <message>
        <source>Further broken inputs: {count:,}.</source>
        <translation>另有 {count:,} 个输入被破坏。</translation>
    </message>
    <message>
        <source>Fused</source>
        <translation>已融合</translation>
    </message>
    <message>
        <source>Fused from</source>
        <translation>融合自</translation>
    </message>
    <message>
        <source>Fused from {0}</source>
        <translation>融合自 {0}</translation>
    </message>
    <message>
        <source>Fused into</source>
        <translation>融合到</translation>
    </message>
    <message>
        <source>GB/s</source>
        <translation>GB/s</translation>
    </message>
    <message>
        <source>GE executor</source>
        <translation>GE 执行器</translation>
    </message>
    <message>
        <source>GE graph</source>
        <translation>GE 图</translation>
    </message>
    <message>
        <source>GE has an allocator of its own. Its blocks are listed, but are not in the curves.</source>
        <translation>GE 有自己的分配器。其内存块会列出，但不计入曲线。</translation>
    </message>
    <message>
        <source>GE&apos;s: {0}</source>
        <translation>其中 GE：{0}</translation>
    </message>
    <message>
        <source>Gap after</source>
        <translation>后续空隙</translation>
    </message>
    <message>
        <source>Gaps: {0:,}</source>
        <translation>空隙：{0:,}</translation>
    </message>
    <message>
        <source>Generated data: no device recorded these times.</source>
        <translation>生成的数据：这些时间并非由设备记录。</translation>
    </message>
    <message>
        <source>Generating the demo</source>
        <translation>正在生成演示数据</translation>
    </message>
    <message>
        <source>Give numbers above 0, such as 312.5.</source>
        <translation>请输入大于 0 的数，例如 312.5。</translation>
    </message>
    <message>
        <source>Go On</source>
        <translation>继续</translation>
    </message>
    <message>
        <source>Go to Hottest</source>
        <translation>转到最耗时节点</translation>
    </message>
    <message>
        <source>Go to Marker</source>
        <translation>转到标记</translation>
    </message>
    <message>
        <source>Go to step {0}</source>
        <translation>转到迭代 {0}</translation>
    </message>
    <message>
        <source>Go to the typical step</source>
        <translation>转到典型迭代</translation>
    </message>
    <message>
        <source>Go to {panel}</source>
        <translation>转到“{panel}”</translation>
    </message>
    <message>
        <source>Graph</source>
        <translation>图</translation>
    </message>
    <message>
        <source>Graph and stage</source>
        <translation>图与阶段</translation>
    </message>
    <message>
        <source>Graph attributes</source>
        <translation>图属性</translation>
    </message>
    <message>
        <source>Graph capture</source>
        <translation>图捕获</translation>
    </message>
    <message>
        <source>Graph capture to kernel</source>
        <translation>图捕获到 Kernel</translation>
    </message>
    <message>
        <source>Graph node</source>
        <translation>图节点</translation>
    </message>
    <message>
        <source>Graph replays</source>
        <translation>图重放</translation>
    </message>
    <message>
        <source>Graph replays without a capture trace</source>
        <translation>缺少捕获 Trace 的图重放</translation>
    </message>
    <message>
        <source>Graph:</source>
        <translation>图：</translation>
    </message>
    <message>
        <source>Group</source>
        <translation>分组</translation>
    </message>
    <message>
        <source>Group hash</source>
        <translation>通信组哈希</translation>
    </message>
    <message>
        <source>Group {0}</source>
        <translation>通信组 {0}</translation>
    </message>
    <message>
        <source>Group: {0}</source>
        <translation>通信组：{0}</translation>
    </message>
    <message>
        <source>Guess</source>
        <translation>推测</translation>
    </message>
    <message>
        <source>Guess: FP32 mode assumed</source>
        <translation>推测：假定了 FP32 模式</translation>
    </message>
    <message>
        <source>Guess: at most</source>
        <translation>推测：上界</translation>
    </message>
    <message>
        <source>Guess: half if causal</source>
        <translation>推测：若为因果则减半</translation>
    </message>
    <message>
        <source>Guess: includes padding</source>
        <translation>推测：含填充</translation>
    </message>
    <message>
        <source>Guess: peak assumed</source>
        <translation>推测：假定了峰值</translation>
    </message>
    <message>
        <source>HF32 eligible</source>
        <translation>可用 HF32</translation>
    </message>
    <message>
        <source>HTML files (*.html)</source>
        <translation>HTML 文件 (*.html)</translation>
    </message>
    <message>
        <source>Halved: causal</source>
        <translation>已减半：因果</translation>
    </message>
    <message>
        <source>Has the node</source>
        <translation>含该节点</translation>
    </message>
    <message>
        <source>Heaviest &amp;Path</source>
        <translation>最耗时路径(&amp;P)</translation>
    </message>
    <message>
        <source>Heaviest path {time}</source>
        <translation>最耗时路径 {time}</translation>
    </message>
    <message>
        <source>Held for</source>
        <translation>持有时长</translation>
    </message>
    <message>
        <source>Hide &amp;Constants</source>
        <translation>隐藏常量(&amp;C)</translation>
    </message>
    <message>
        <source>Hide &amp;Memory Plumbing</source>
        <translation>隐藏内存管理节点(&amp;M)</translation>
    </message>
    <message>
        <source>Hide Cast and &amp;TransData</source>
        <translation>隐藏 Cast 和 TransData(&amp;T)</translation>
    </message>
    <message>
        <source>Hide Track</source>
        <translation>隐藏泳道</translation>
    </message>
    <message>
        <source>Hide this column</source>
        <translation>隐藏此列</translation>
    </message>
    <message>
        <source>Histogram and pipes</source>
        <translation>直方图与流水线</translation>
    </message>
    <message>
        <source>Host</source>
        <translation>主机</translation>
    </message>
    <message>
        <source>Host counters</source>
        <translation>主机计数器</translation>
    </message>
    <message>
        <source>Host memory</source>
        <translation>主机内存</translation>
    </message>
    <message>
        <source>Host operator</source>
        <translation>主机算子</translation>
    </message>
    <message>
        <source>Host operators</source>
        <translation>主机算子</translation>
    </message>
    <message>
        <source>Host time</source>
        <translation>主机耗时</translation>
    </message>
    <message>
        <source>Host work after a synchronisation</source>
        <translation>同步之后的主机工作</translation>
    </message>
    <message>
        <source>How many repeated modules the row adds up.</source>
        <translation>此行汇总了多少个重复的模块。</translation>
    </message>
    <message>
        <source>How much less time it spent in shared collectives than the rank that waited most.</source>
        <translation>它在共同的集合通信中的耗时比等待最久的 Rank 少多少。</translation>
    </message>
    <message>
        <source>Idle</source>
        <translation>空闲</translation>
    </message>
    <message>
        <source>Idle for {0} {1}</source>
        <translation>空闲 {0}{1}</translation>
    </message>
    <message>
        <source>Idle for {gap} after the last kernel, until the step ended.</source>
        <translation>最后一个 Kernel 之后空闲 {gap}，直到迭代结束。</translation>
    </message>
    <message>
        <source>Idle for {gap} before {kernel}. The capture cannot tell why.</source>
        <translation>{kernel} 之前空闲 {gap}，采集数据无法说明原因。</translation>
    </message>
    <message>
        <source>Idle for {gap} before {kernel}. {held} accounts for {part}.</source>
        <translation>{kernel} 之前空闲 {gap}，其中 {part} 由 {held} 造成。</translation>
    </message>
    <message>
        <source>Idle for {gap}. For {part} of it, {kernel} had been launched and was waiting.</source>
        <translation>空闲 {gap}。其中 {part}，{kernel} 已下发但仍在等待。</translation>
    </message>
    <message>
        <source>Idle for {gap}. For {part} of it, {kernel} was in the queue or being launched.</source>
        <translation>空闲 {gap}。其中 {part}，{kernel} 在队列中或正在下发。</translation>
    </message>
    <message>
        <source>Idle for {gap}. The host had waited for the device in {held}, and only then prepared {kernel}.</source>
        <translation>空闲 {gap}。主机此前在 {held} 中等待设备，之后才准备 {kernel}。</translation>
    </message>
    <message>
        <source>Idle for {gap}. The host handed over {kernel} only {part} into the gap.</source>
        <translation>空闲 {gap}。空隙开始 {part} 后，主机才交出 {kernel}。</translation>
    </message>
    <message>
        <source>If the attention is causal.</source>
        <translation>若为因果注意力。</translation>
    </message>
    <message>
        <source>In inferred step {step}</source>
        <translation>推断的迭代 {step} 内</translation>
    </message>
    <message>
        <source>In range</source>
        <translation>范围内</translation>
    </message>
    <message>
        <source>In step {step}</source>
        <translation>迭代 {step} 内</translation>
    </message>
    <message>
        <source>In step {step} alone, the other ranks wait {once} for {rank}.</source>
        <translation>仅在迭代 {step} 中，其他 Rank 等待 {rank} 达 {once}。</translation>
    </message>
    <message>
        <source>In the whole capture</source>
        <translation>整个采集合计</translation>
    </message>
    <message>
        <source>In this stage, {0} is {1}.</source>
        <translation>在此阶段，{0} 对应 {1}。</translation>
    </message>
    <message>
        <source>In view</source>
        <translation>当前视图</translation>
    </message>
    <message>
        <source>Indexing</source>
        <translation>正在建立索引</translation>
    </message>
    <message>
        <source>Infer steps from the repeating kernels</source>
        <translation>根据重复的 Kernel 推断迭代</translation>
    </message>
    <message>
        <source>Inferred</source>
        <translation>推断</translation>
    </message>
    <message>
        <source>Inferred step {0}</source>
        <translation>推断的迭代 {0}</translation>
    </message>
    <message>
        <source>Inferred steps</source>
        <translation>推断的迭代</translation>
    </message>
    <message>
        <source>Innermost call</source>
        <translation>最内层调用</translation>
    </message>
    <message>
        <source>Input</source>
        <translation>输入</translation>
    </message>
    <message>
        <source>Input expects</source>
        <translation>输入需要</translation>
    </message>
    <message>
        <source>Input formats</source>
        <translation>输入格式</translation>
    </message>
    <message>
        <source>Input shapes</source>
        <translation>输入形状</translation>
    </message>
    <message>
        <source>Input types</source>
        <translation>输入类型</translation>
    </message>
    <message>
        <source>Input {0}</source>
        <translation>输入 {0}</translation>
    </message>
    <message>
        <source>Input {port}</source>
        <translation>输入 {port}</translation>
    </message>
    <message>
        <source>Input {port} of {name} is no longer connected.</source>
        <translation>{name} 的输入 {port} 不再有连接。</translation>
    </message>
    <message>
        <source>Inputs</source>
        <translation>输入</translation>
    </message>
    <message>
        <source>Inputs left unconnected: {0:,}</source>
        <translation>失去连接的输入：{0:,}</translation>
    </message>
    <message>
        <source>Insert &amp;After</source>
        <translation>在后面插入(&amp;A)</translation>
    </message>
    <message>
        <source>Insert Be&amp;fore</source>
        <translation>在前面插入(&amp;F)</translation>
    </message>
    <message>
        <source>Insert {0}</source>
        <translation>插入 {0}</translation>
    </message>
    <message>
        <source>Instances</source>
        <translation>实例数</translation>
    </message>
    <message>
        <source>Instant</source>
        <translation>瞬时事件</translation>
    </message>
    <message>
        <source>It computes much longer than the other layers.</source>
        <translation>它的计算时间明显长于其他层。</translation>
    </message>
    <message>
        <source>It includes the modules within it.</source>
        <translation>包含其内部的模块。</translation>
    </message>
    <message>
        <source>It is left as it is; move it away to start anew.</source>
        <translation>该文件保持原样；将其移走即可重新开始。</translation>
    </message>
    <message>
        <source>It is only read, and never leaves this computer.</source>
        <translation>数据只会被读取，绝不会离开这台电脑。</translation>
    </message>
    <message>
        <source>It lies before the first kernel or after the last.</source>
        <translation>它位于第一个 Kernel 之前或最后一个之后。</translation>
    </message>
    <message>
        <source>Its built-in role</source>
        <translation>其内置角色</translation>
    </message>
    <message>
        <source>Its figures are provisional, as the capture is still loading.</source>
        <translation>采集数据仍在加载，其中的数值是暂定的。</translation>
    </message>
    <message>
        <source>Its limit is unknown</source>
        <translation>上限未知</translation>
    </message>
    <message>
        <source>Its number within its group.</source>
        <translation>它在所属通信组内的编号。</translation>
    </message>
    <message>
        <source>Its output:</source>
        <translation>其输出：</translation>
    </message>
    <message>
        <source>Its transit time beyond the usual, in all steps.</source>
        <translation>所有迭代中，其传输时间超出通常水平的部分。</translation>
    </message>
    <message>
        <source>Its wall time is over 10% above the median of its phase, and beyond their usual spread.</source>
        <translation>其实际耗时比同阶段的中位数高 10% 以上，且超出通常的波动范围。</translation>
    </message>
    <message>
        <source>Keep the sides on the same rank, when they are two runs</source>
        <translation>比较两次运行时，两侧保持同一 Rank</translation>
    </message>
    <message>
        <source>Kernel</source>
        <translation>Kernel</translation>
    </message>
    <message>
        <source>Kernel Charts</source>
        <translation>Kernel 图表</translation>
    </message>
    <message>
        <source>Kernel context</source>
        <translation>Kernel 上下文</translation>
    </message>
    <message>
        <source>Kernel name</source>
        <translation>Kernel 名称</translation>
    </message>
    <message>
        <source>Kernel rules</source>
        <translation>Kernel 规则</translation>
    </message>
    <message>
        <source>Kernel rules, of which the first that fits decides</source>
        <translation>Kernel 规则（以第一条匹配的为准）</translation>
    </message>
    <message>
        <source>Kernel table</source>
        <translation>Kernel 表</translation>
    </message>
    <message>
        <source>Kernel time by op type</source>
        <translation>按算子类型统计 Kernel 耗时</translation>
    </message>
    <message>
        <source>Kernel type</source>
        <translation>Kernel 类型</translation>
    </message>
    <message>
        <source>Kernels</source>
        <translation>Kernel</translation>
    </message>
    <message>
        <source>Kernels are compiled in most steps, so warming up does not help. Pad the inputs to a few fixed shapes, or compile for dynamic ones.</source>
        <translation>多数迭代都在编译 Kernel，预热无济于事。请把输入 padding 到少数几种固定形状，或按动态形状编译。</translation>
    </message>
    <message>
        <source>Kernels by duration. Click a bar to list them.</source>
        <translation>按耗时分布的 Kernel。点击柱形可列出它们。</translation>
    </message>
    <message>
        <source>Kernels cannot be compared: one side has only the vendor&apos;s figures, which list none.</source>
        <translation>无法对比 Kernel：一侧仅有厂商数据，其中没有 Kernel。</translation>
    </message>
    <message>
        <source>Kernels launched</source>
        <translation>下发的 Kernel</translation>
    </message>
    <message>
        <source>Kernels on the AI CPU</source>
        <translation>AI CPU 上的 Kernel</translation>
    </message>
    <message>
        <source>Kernels only, without PMU values. Steps, totals and ≈ times may change.</source>
        <translation>仅有 Kernel，尚无 PMU 值。迭代、合计和带 ≈ 的时间可能变化。</translation>
    </message>
    <message>
        <source>Kernels only. Steps, totals and ≈ times may change.</source>
        <translation>仅有 Kernel。迭代、合计和带 ≈ 的时间可能变化。</translation>
    </message>
    <message>
        <source>Kernels ran for {time} at a lower clock: down to {low:.0f} from {high:.0f} MHz.</source>
        <translation>Kernel 在较低频率下运行了 {time}：从 {high:.0f} 最低降至 {low:.0f} MHz。</translation>
    </message>
    <message>
        <source>Kernels were compiled or loaded on first use. Run more steps before the profiler starts, with every input shape.</source>
        <translation>Kernel 在首次使用时才编译或加载。请在启动 profiler 前多跑几个迭代，并覆盖每种输入形状。</translation>
    </message>
    <message>
        <source>Kernels: {0:,}</source>
        <translation>Kernel：{0:,}</translation>
    </message>
    <message>
        <source>Kernels: {0:,} of {1:,}</source>
        <translation>Kernel：{0:,} / {1:,}</translation>
    </message>
    <message>
        <source>Kernels: {0}</source>
        <translation>Kernel：{0}</translation>
    </message>
    <message>
        <source>Keys</source>
        <translation>快捷键</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>种类</translation>
    </message>
    <message>
        <source>Last of those loaded</source>
        <translation>已加载者中最后到达</translation>
    </message>
    <message>
        <source>Last to arrive</source>
        <translation>最后到达</translation>
    </message>
    <message>
        <source>Late per step</source>
        <translation>每迭代滞后</translation>
    </message>
    <message>
        <source>Late ranks</source>
        <translation>慢 Rank</translation>
    </message>
    <message>
        <source>Launch</source>
        <translation>下发</translation>
    </message>
    <message>
        <source>Launch chain</source>
        <translation>下发链路</translation>
    </message>
    <message>
        <source>Launch slice</source>
        <translation>下发切片</translation>
    </message>
    <message>
        <source>Launch to kernel</source>
        <translation>下发到 Kernel</translation>
    </message>
    <message>
        <source>Launched before the recording</source>
        <translation>采集开始前下发</translation>
    </message>
    <message>
        <source>Launched kernels wait on the device</source>
        <translation>已下发的 Kernel 在设备上等待</translation>
    </message>
    <message>
        <source>Launched late</source>
        <translation>下发过晚</translation>
    </message>
    <message>
        <source>Launching operator</source>
        <translation>下发算子</translation>
    </message>
    <message>
        <source>Layers</source>
        <translation>层数</translation>
    </message>
    <message>
        <source>Laying out the graph</source>
        <translation>正在布局图</translation>
    </message>
    <message>
        <source>Laying out the graph…</source>
        <translation>正在排布图…</translation>
    </message>
    <message>
        <source>Least TFLOP/s</source>
        <translation>最低 TFLOP/s</translation>
    </message>
    <message>
        <source>Left out, outside this capture</source>
        <translation>不属于此采集数据，未加载</translation>
    </message>
    <message>
        <source>Left out: {0} that was probably work from before the recording.</source>
        <translation>未计入 {0}：这很可能是采集开始之前的任务。</translation>
    </message>
    <message>
        <source>Length</source>
        <translation>时长</translation>
    </message>
    <message>
        <source>Level</source>
        <translation>层级</translation>
    </message>
    <message>
        <source>Link</source>
        <translation>链路</translation>
    </message>
    <message>
        <source>Link to the profile</source>
        <translation>与性能数据的关联</translation>
    </message>
    <message>
        <source>Linking the graph to the profile</source>
        <translation>正在关联图与性能数据</translation>
    </message>
    <message>
        <source>Links</source>
        <translation>链路</translation>
    </message>
    <message>
        <source>List Markers</source>
        <translation>标记列表</translation>
    </message>
    <message>
        <source>Load the Rest</source>
        <translation>加载其余部分</translation>
    </message>
    <message>
        <source>Loading ranks: {0:,} of {1:,}</source>
        <translation>正在加载 Rank：{0:,}/{1:,}</translation>
    </message>
    <message>
        <source>Longest</source>
        <translation>最长</translation>
    </message>
    <message>
        <source>Longest delays along flows</source>
        <translation>延迟最长的连线</translation>
    </message>
    <message>
        <source>Longest kernel</source>
        <translation>最长的 Kernel</translation>
    </message>
    <message>
        <source>Longest slices</source>
        <translation>最长的切片</translation>
    </message>
    <message>
        <source>Look at these kernels&apos; input types: INT64 and DOUBLE often have no AI Core version. Change the type, or replace the operator, such as indexed assignment with torch.where.</source>
        <translation>查看这些 Kernel 的输入类型：INT64 和 DOUBLE 常常没有 AI Core 实现。请更改类型或替换算子，例如用 torch.where 代替索引赋值。</translation>
    </message>
    <message>
        <source>Lost in all steps</source>
        <translation>所有迭代共损失</translation>
    </message>
    <message>
        <source>Main node</source>
        <translation>主节点</translation>
    </message>
    <message>
        <source>Make Counter Shorter</source>
        <translation>降低计数器高度</translation>
    </message>
    <message>
        <source>Make Counter Taller</source>
        <translation>增高计数器</translation>
    </message>
    <message>
        <source>Many small collectives</source>
        <translation>大量小集合通信</translation>
    </message>
    <message>
        <source>Map of the model</source>
        <translation>模型结构图</translation>
    </message>
    <message>
        <source>Mark the Selection</source>
        <translation>标记所选内容</translation>
    </message>
    <message>
        <source>Marked steps</source>
        <translation>已标记的迭代</translation>
    </message>
    <message>
        <source>Markers</source>
        <translation>标记</translation>
    </message>
    <message>
        <source>Markers from another window: {count}. They are saved with yours, and show when you open the capture again.</source>
        <translation>来自另一窗口的标记：{count}。它们已与您的标记一同保存，重新打开采集数据后即可显示。</translation>
    </message>
    <message>
        <source>Matrix products</source>
        <translation>矩阵乘</translation>
    </message>
    <message>
        <source>Max</source>
        <translation>最大值</translation>
    </message>
    <message>
        <source>Mean of all steps</source>
        <translation>全部迭代的均值</translation>
    </message>
    <message>
        <source>Measure</source>
        <translation>测量</translation>
    </message>
    <message>
        <source>Measured</source>
        <translation>测量结果</translation>
    </message>
    <message>
        <source>Measured: {0} ns</source>
        <translation>测量结果：{0} ns</translation>
    </message>
    <message>
        <source>Measuring…</source>
        <translation>正在测量…</translation>
    </message>
    <message>
        <source>Measuring… {0:.0%}</source>
        <translation>正在计算… {0:.0%}</translation>
    </message>
    <message>
        <source>Median</source>
        <translation>中位数</translation>
    </message>
    <message>
        <source>Median layer</source>
        <translation>层中位数</translation>
    </message>
    <message>
        <source>Members</source>
        <translation>成员</translation>
    </message>
    <message>
        <source>Memory</source>
        <translation>内存</translation>
    </message>
    <message>
        <source>Memory (GB/s)</source>
        <translation>内存（GB/s）</translation>
    </message>
    <message>
        <source>Memory curves</source>
        <translation>内存曲线</translation>
    </message>
    <message>
        <source>Memory over time</source>
        <translation>内存随时间的变化</translation>
    </message>
    <message>
        <source>Menu</source>
        <translation>菜单</translation>
    </message>
    <message>
        <source>Microseconds to add to each rank&apos;s times:</source>
        <translation>各 Rank 的时间要加上的微秒数：</translation>
    </message>
    <message>
        <source>Min</source>
        <translation>最小值</translation>
    </message>
    <message>
        <source>Mix blocks</source>
        <translation>Mix Block 数</translation>
    </message>
    <message>
        <source>Mixed</source>
        <translation>混合</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Model attributes</source>
        <translation>模型属性</translation>
    </message>
    <message>
        <source>Model id</source>
        <translation>模型 ID</translation>
    </message>
    <message>
        <source>Module</source>
        <translation>模块</translation>
    </message>
    <message>
        <source>Module events</source>
        <translation>模块事件</translation>
    </message>
    <message>
        <source>Module known from</source>
        <translation>模块来源</translation>
    </message>
    <message>
        <source>Module memory</source>
        <translation>模块内存</translation>
    </message>
    <message>
        <source>Module slice</source>
        <translation>模块切片</translation>
    </message>
    <message>
        <source>Modules</source>
        <translation>模块</translation>
    </message>
    <message>
        <source>Modules were not recorded</source>
        <translation>未采集模块信息</translation>
    </message>
    <message>
        <source>Most of it was computing.</source>
        <translation>大部分时间用于计算。</translation>
    </message>
    <message>
        <source>Most of it was exposed communication.</source>
        <translation>大部分时间是未掩盖的通信。</translation>
    </message>
    <message>
        <source>Most of it was probably work from before the recording.</source>
        <translation>其中大部分很可能是采集开始之前的任务。</translation>
    </message>
    <message>
        <source>Most of this time is in the first collective, which also holds the time between the starts of the ranks&apos; profilers. Record several steps, judge the later ones, and compare all ranks (the Ranks page or npuscope ranks).</source>
        <translation>这些时间大多在第一次集合通信中，其中也包含各 Rank 的 profiler 启动的时间差。请记录多个迭代，以靠后的迭代为准，并在 Rank 页面或用 npuscope ranks 对比所有 Rank。</translation>
    </message>
    <message>
        <source>Move Incoming to…</source>
        <translation>将入边移动到…</translation>
    </message>
    <message>
        <source>Move Outgoing to…</source>
        <translation>将出边移动到…</translation>
    </message>
    <message>
        <source>Move Track Down</source>
        <translation>下移泳道</translation>
    </message>
    <message>
        <source>Move Track Up</source>
        <translation>上移泳道</translation>
    </message>
    <message>
        <source>Move the clocks so that this collective ends at one time.</source>
        <translation>移动时钟，使此集合通信在同一时刻结束。</translation>
    </message>
    <message>
        <source>Move the control edges of {0}</source>
        <translation>移动 {0} 的控制边</translation>
    </message>
    <message>
        <source>Move {0}</source>
        <translation>移动 {0}</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Name scopes</source>
        <translation>名称作用域</translation>
    </message>
    <message>
        <source>Named as a cause</source>
        <translation>被判定为原因</translation>
    </message>
    <message>
        <source>Names</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Near a limit means 60% of it or more. A pipe is busy from 70% of the time, and a short call takes under 10 µs.</source>
        <translation>达到上限的 60% 即为接近。流水占用 70% 的时间即为忙；耗时不足 10 µs 的调用为过短。</translation>
    </message>
    <message>
        <source>Near the compute peak</source>
        <translation>接近算力峰值</translation>
    </message>
    <message>
        <source>Near the memory&apos;s limit</source>
        <translation>接近内存带宽上限</translation>
    </message>
    <message>
        <source>Neighbours only</source>
        <translation>仅相邻节点</translation>
    </message>
    <message>
        <source>New edges with no description to check: {0:,}</source>
        <translation>没有描述可供检查的新边：{0:,}</translation>
    </message>
    <message>
        <source>Next Hit</source>
        <translation>下一个匹配项</translation>
    </message>
    <message>
        <source>Next Kind of Flow</source>
        <translation>下一类连线</translation>
    </message>
    <message>
        <source>Next Match</source>
        <translation>下一个匹配项</translation>
    </message>
    <message>
        <source>Next Page</source>
        <translation>下一页</translation>
    </message>
    <message>
        <source>Next Slice</source>
        <translation>下一个切片</translation>
    </message>
    <message>
        <source>Next Step</source>
        <translation>下一个迭代</translation>
    </message>
    <message>
        <source>Next Track</source>
        <translation>下一条泳道</translation>
    </message>
    <message>
        <source>Next View</source>
        <translation>下一个视图</translation>
    </message>
    <message>
        <source>Next kernel</source>
        <translation>下一个 Kernel</translation>
    </message>
    <message>
        <source>Next outlier</source>
        <translation>下一个异常值</translation>
    </message>
    <message>
        <source>Next step</source>
        <translation>下一步</translation>
    </message>
    <message>
        <source>Next step: </source>
        <translation>下一步：</translation>
    </message>
    <message>
        <source>No arguments: select fewer slices to keep them.</source>
        <translation>未包含参数：选择较少的切片即可保留。</translation>
    </message>
    <message>
        <source>No change: a step takes {before} on both sides.</source>
        <translation>无变化：两侧每个迭代的耗时均为 {before}。</translation>
    </message>
    <message>
        <source>No clear change: a step went from {before} to {after}, which is noise.</source>
        <translation>无明显变化：每个迭代的耗时从 {before} 变为 {after}，属于噪声。</translation>
    </message>
    <message>
        <source>No collective ran {0}.</source>
        <translation>没有集合通信{0}。</translation>
    </message>
    <message>
        <source>No compute kernels ran.</source>
        <translation>没有运行计算 Kernel。</translation>
    </message>
    <message>
        <source>No earlier stage has this node.</source>
        <translation>之前的阶段中都没有此节点。</translation>
    </message>
    <message>
        <source>No flow leads further that way.</source>
        <translation>该方向没有更多连线。</translation>
    </message>
    <message>
        <source>No formula</source>
        <translation>无公式</translation>
    </message>
    <message>
        <source>No graph is shown. Open one, then export it.</source>
        <translation>当前没有显示图。请先打开再导出。</translation>
    </message>
    <message>
        <source>No grouping</source>
        <translation>不分组</translation>
    </message>
    <message>
        <source>No hits</source>
        <translation>无匹配项</translation>
    </message>
    <message>
        <source>No hits so far</source>
        <translation>暂无匹配项</translation>
    </message>
    <message>
        <source>No kernel is linked to the host call that launched it. Profile the CPU too, and open the trace or the database.</source>
        <translation>没有 Kernel 关联到下发它的主机调用。请同时采集 CPU，并打开 trace 或数据库。</translation>
    </message>
    <message>
        <source>No kernel matches these filters.</source>
        <translation>没有符合筛选条件的 Kernel。</translation>
    </message>
    <message>
        <source>No kernel or collective runs, between the device&apos;s first and last. Copies and event waits count as free.</source>
        <translation>在设备的首末任务之间，没有 Kernel 或集合通信在运行。拷贝和事件等待算作空闲。</translation>
    </message>
    <message>
        <source>No kernel was recorded for {gap}, though {kernel} had been launched. The device was probably busy with work from before the recording.</source>
        <translation>{kernel} 已下发，但有 {gap} 未记录到任何 Kernel。设备很可能在执行采集开始前的任务。</translation>
    </message>
    <message>
        <source>No kernels to match</source>
        <translation>没有可匹配的 Kernel</translation>
    </message>
    <message>
        <source>No link to a forward module</source>
        <translation>没有关联的前向模块</translation>
    </message>
    <message>
        <source>No link to a launch</source>
        <translation>没有关联的下发</translation>
    </message>
    <message>
        <source>No link to an operator</source>
        <translation>未关联到算子</translation>
    </message>
    <message>
        <source>No markers yet. Press K on the timeline to add one.</source>
        <translation>还没有标记。在时间线上按 K 添加。</translation>
    </message>
    <message>
        <source>No measured time: open this graph&apos;s profile to see what the edits could gain.</source>
        <translation>没有实测耗时：打开此图的性能数据，可查看编辑可能带来的收益。</translation>
    </message>
    <message>
        <source>No module</source>
        <translation>无模块</translation>
    </message>
    <message>
        <source>No more slices in that direction</source>
        <translation>该方向没有更多切片</translation>
    </message>
    <message>
        <source>No more steps in that direction</source>
        <translation>该方向没有更多迭代</translation>
    </message>
    <message>
        <source>No more views in that direction</source>
        <translation>该方向没有更多视图</translation>
    </message>
    <message>
        <source>No node fits the search and the type.</source>
        <translation>没有节点符合搜索条件和类型。</translation>
    </message>
    <message>
        <source>No node was added, removed or changed.</source>
        <translation>没有节点被新增、移除或更改。</translation>
    </message>
    <message>
        <source>No one rank is late, but each waits at least {wait} a step for whichever is last, so the load moves between them, as with uneven experts or batches.</source>
        <translation>没有固定的慢 Rank，但每个 Rank 每个迭代都至少花 {wait} 等待最晚到的那个，说明负载在它们之间轮转，例如专家或 batch 不均衡。</translation>
    </message>
    <message>
        <source>No operator has both a FLOP count and a limit that are certain.</source>
        <translation>没有算子同时具有确定的 FLOP 数和上限。</translation>
    </message>
    <message>
        <source>No operator here has a FLOP formula that fits its shapes.</source>
        <translation>这里没有算子具有适合其形状的 FLOP 公式。</translation>
    </message>
    <message>
        <source>No pipe is kept busy</source>
        <translation>各流水均不忙</translation>
    </message>
    <message>
        <source>No rank that is loaded is late, but each spends at least {exposed} a step in exposed communication, which may be waiting for a rank that is not loaded.</source>
        <translation>已加载的 Rank 都不慢，但每个 Rank 每个迭代至少有 {exposed} 未掩盖的通信，可能是在等待未加载的 Rank。</translation>
    </message>
    <message>
        <source>No slice has the id {0}.</source>
        <translation>没有 ID 为 {0} 的切片。</translation>
    </message>
    <message>
        <source>No slices are counted in this range.</source>
        <translation>此范围内没有计入的切片。</translation>
    </message>
    <message>
        <source>No steps are marked; the kernels span {time}.</source>
        <translation>没有迭代打点；Kernel 的时间跨度为 {time}。</translation>
    </message>
    <message>
        <source>No steps could be inferred: no sequence of kernels repeats.</source>
        <translation>无法推断迭代：没有重复的 Kernel 序列。</translation>
    </message>
    <message>
        <source>No steps yet.</source>
        <translation>尚无迭代。</translation>
    </message>
    <message>
        <source>No such kernel ran in this step.</source>
        <translation>此迭代中没有运行这类 Kernel。</translation>
    </message>
    <message>
        <source>No task</source>
        <translation>无任务</translation>
    </message>
    <message>
        <source>No task of its own: fused with {name}</source>
        <translation>没有自己的任务：已与 {name} 融合</translation>
    </message>
    <message>
        <source>No totals were recorded, so the curve is the sum of the allocations.</source>
        <translation>未记录总量，因此曲线是各次分配之和。</translation>
    </message>
    <message>
        <source>No track matches the filter</source>
        <translation>没有符合筛选条件的泳道</translation>
    </message>
    <message>
        <source>No value lies in this range: the first bound is the larger.</source>
        <translation>此范围内没有值：下限大于上限。</translation>
    </message>
    <message>
        <source>Node</source>
        <translation>节点</translation>
    </message>
    <message>
        <source>Node type</source>
        <translation>节点类型</translation>
    </message>
    <message>
        <source>Node:</source>
        <translation>节点：</translation>
    </message>
    <message>
        <source>Nodes</source>
        <translation>节点数</translation>
    </message>
    <message>
        <source>Nodes in each stage</source>
        <translation>各阶段的节点数</translation>
    </message>
    <message>
        <source>Nodes: {0:,}</source>
        <translation>节点：{0:,}</translation>
    </message>
    <message>
        <source>Nodes: {0:,}, with {1} on the device</source>
        <translation>节点：{0:,}，设备耗时 {1}</translation>
    </message>
    <message>
        <source>Nodes: {0}</source>
        <translation>节点：{0}</translation>
    </message>
    <message>
        <source>Nodes: {count:,}</source>
        <translation>节点：{count:,}</translation>
    </message>
    <message>
        <source>None of these allocations has a Python stack. Record with with_stack=True. Those from before the capture, or from outside any operator, never have one.</source>
        <translation>这些分配都没有 Python 调用栈。请使用 with_stack=True 采集。采集之前或算子之外的分配始终没有调用栈。</translation>
    </message>
    <message>
        <source>None: the timeline lacks this kernel</source>
        <translation>无：时间线中没有此 Kernel</translation>
    </message>
    <message>
        <source>Not counted yet</source>
        <translation>尚未统计</translation>
    </message>
    <message>
        <source>Not overlapped</source>
        <translation>未掩盖</translation>
    </message>
    <message>
        <source>Not overlapped, less receive</source>
        <translation>未掩盖（不含接收）</translation>
    </message>
    <message>
        <source>Not recorded</source>
        <translation>未记录</translation>
    </message>
    <message>
        <source>Not the file. Edits: {0:,} · nodes removed: {1:,}</source>
        <translation>并非原文件。编辑：{0:,} · 移除节点：{1:,}</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>备注</translation>
    </message>
    <message>
        <source>Note: {0}</source>
        <translation>说明：{0}</translation>
    </message>
    <message>
        <source>Notes</source>
        <translation>说明</translation>
    </message>
    <message>
        <source>Nothing</source>
        <translation>无</translation>
    </message>
    <message>
        <source>Nothing could be checked</source>
        <translation>无法进行任何检查</translation>
    </message>
    <message>
        <source>Nothing stands out</source>
        <translation>未发现明显问题</translation>
    </message>
    <message>
        <source>Nothing was copied: the limit is {0:,} rows. Export them instead.</source>
        <translation>未复制任何内容：上限为 {0:,} 行。请改用导出。</translation>
    </message>
    <message>
        <source>Number</source>
        <translation>编号</translation>
    </message>
    <message>
        <source>Odd layer</source>
        <translation>异常的层</translation>
    </message>
    <message>
        <source>Odd: {0} · {1}</source>
        <translation>异常：{0} · {1}</translation>
    </message>
    <message>
        <source>Of all idle time.</source>
        <translation>占全部空闲时间的比例。</translation>
    </message>
    <message>
        <source>Of bandwidth</source>
        <translation>占带宽</translation>
    </message>
    <message>
        <source>Of peak</source>
        <translation>占峰值</translation>
    </message>
    <message>
        <source>Of the compute peak for its data type.</source>
        <translation>占其数据类型算力峰值的比例。</translation>
    </message>
    <message>
        <source>Of the summed duration of all kernels.</source>
        <translation>占全部 Kernel 耗时之和的比例。</translation>
    </message>
    <message>
        <source>Of the total duration of the kernels that are listed.</source>
        <translation>占所列 Kernel 总耗时的比例。</translation>
    </message>
    <message>
        <source>Of those, GE&apos;s</source>
        <translation>其中 GE 的</translation>
    </message>
    <message>
        <source>Offsets…</source>
        <translation>偏移…</translation>
    </message>
    <message>
        <source>On a GPU, one call can launch several kernels.</source>
        <translation>在 GPU 上，一次调用可下发多个 Kernel。</translation>
    </message>
    <message>
        <source>On a column…</source>
        <translation>按列筛选…</translation>
    </message>
    <message>
        <source>On an NPU, the bytes of the transfers between devices. On a GPU, the larger of the input and output messages. A total is blank unless every size is known.</source>
        <translation>NPU 上为设备间传输的字节数；GPU 上为输入和输出消息中的较大者。所有大小已知时才显示合计。</translation>
    </message>
    <message>
        <source>On links of its type, for the same operation and a like size.</source>
        <translation>同类链路上，相同操作、相近数据量时的水平。</translation>
    </message>
    <message>
        <source>On the device: {0}</source>
        <translation>设备侧：{0}</translation>
    </message>
    <message>
        <source>On the host</source>
        <translation>主机侧</translation>
    </message>
    <message>
        <source>On the host: {0}</source>
        <translation>主机侧：{0}</translation>
    </message>
    <message>
        <source>One kernel per bar</source>
        <translation>每柱 1 个 Kernel</translation>
    </message>
    <message>
        <source>One side has no wall times, as it is an older summary or has only the vendor&apos;s tables. The spans of the steps&apos; kernels are compared instead.</source>
        <translation>有一侧是旧版摘要或只有厂商表格，没有实际耗时，因此改为比较各迭代 Kernel 的时间跨度。</translation>
    </message>
    <message>
        <source>One side is a summary without host times. Summarize its capture again to compare those.</source>
        <translation>有一侧的摘要不含主机耗时。请从采集数据重新生成摘要后再比较。</translation>
    </message>
    <message>
        <source>One side is a summary without modules and passes. Summarize its capture again to get them.</source>
        <translation>有一侧是不含模块和阶段的摘要。请为其采集重新生成摘要以获得这些信息。</translation>
    </message>
    <message>
        <source>Only a counter can be resized.</source>
        <translation>只有计数器可以调整高度。</translation>
    </message>
    <message>
        <source>Only kernels in the time of the selected range</source>
        <translation>仅显示所选范围时间内的 Kernel</translation>
    </message>
    <message>
        <source>Only kernels in the time range that the timeline shows</source>
        <translation>仅显示时间线可见范围内的 Kernel</translation>
    </message>
    <message>
        <source>Only rows with this value</source>
        <translation>仅显示含此值的行</translation>
    </message>
    <message>
        <source>Only the device&apos;s kernels are loaded so far.</source>
        <translation>目前仅加载了设备上的 Kernel。</translation>
    </message>
    <message>
        <source>Op state</source>
        <translation>算子状态</translation>
    </message>
    <message>
        <source>Op type</source>
        <translation>算子类型</translation>
    </message>
    <message>
        <source>Open &amp;Demo</source>
        <translation>打开演示(&amp;D)</translation>
    </message>
    <message>
        <source>Open &amp;Folder…</source>
        <translation>打开文件夹(&amp;F)…</translation>
    </message>
    <message>
        <source>Open &amp;Recent</source>
        <translation>最近打开(&amp;R)</translation>
    </message>
    <message>
        <source>Open File</source>
        <translation>打开文件</translation>
    </message>
    <message>
        <source>Open File…</source>
        <translation>打开文件…</translation>
    </message>
    <message>
        <source>Open Folder</source>
        <translation>打开文件夹</translation>
    </message>
    <message>
        <source>Open Folder…</source>
        <translation>打开文件夹…</translation>
    </message>
    <message>
        <source>Open Workspace</source>
        <translation>打开工作区</translation>
    </message>
    <message>
        <source>Open a capture to list its kernels.</source>
        <translation>打开采集数据以列出其 Kernel。</translation>
    </message>
    <message>
        <source>Open a profile to query it.</source>
        <translation>打开采集数据后即可查询。</translation>
    </message>
    <message>
        <source>Open this pause, and take the host&apos;s work there out of the step, or move it to another thread.</source>
        <translation>打开这次停顿，把主机在其中的工作移出迭代，或移到另一个线程。</translation>
    </message>
    <message>
        <source>Opening {name}…</source>
        <translation>正在打开 {name}…</translation>
    </message>
    <message>
        <source>Open…</source>
        <translation>打开…</translation>
    </message>
    <message>
        <source>Operation</source>
        <translation>操作</translation>
    </message>
    <message>
        <source>Operator</source>
        <translation>算子</translation>
    </message>
    <message>
        <source>Operator memory</source>
        <translation>算子内存</translation>
    </message>
    <message>
        <source>Operator slice</source>
        <translation>算子切片</translation>
    </message>
    <message>
        <source>Operator to kernel</source>
        <translation>算子到 Kernel</translation>
    </message>
    <message>
        <source>Operators</source>
        <translation>算子</translation>
    </message>
    <message>
        <source>Operators far below the chip&apos;s limit</source>
        <translation>远低于芯片上限的算子</translation>
    </message>
    <message>
        <source>Operators that reach under 40% of their limit ran for {total}. At 60%, they would save {gain}. {name} has most to gain.</source>
        <translation>不足其上限 40% 的算子共运行 {total}。若达到 60%，可节省 {gain}。{name} 的收益最大。</translation>
    </message>
    <message>
        <source>Optimizer</source>
        <translation>优化器</translation>
    </message>
    <message>
        <source>Order</source>
        <translation>执行顺序</translation>
    </message>
    <message>
        <source>Other</source>
        <translation>其他</translation>
    </message>
    <message>
        <source>Other checks: {0}</source>
        <translation>其他检查：{0} 项</translation>
    </message>
    <message>
        <source>Other steps</source>
        <translation>其他迭代</translation>
    </message>
    <message>
        <source>Others</source>
        <translation>其他</translation>
    </message>
    <message>
        <source>Outlier</source>
        <translation>异常值</translation>
    </message>
    <message>
        <source>Outliers: {0:,}</source>
        <translation>异常值：{0:,}</translation>
    </message>
    <message>
        <source>Output</source>
        <translation>输出</translation>
    </message>
    <message>
        <source>Output formats</source>
        <translation>输出格式</translation>
    </message>
    <message>
        <source>Output gives</source>
        <translation>输出提供</translation>
    </message>
    <message>
        <source>Output shapes</source>
        <translation>输出形状</translation>
    </message>
    <message>
        <source>Output types</source>
        <translation>输出类型</translation>
    </message>
    <message>
        <source>Output {0}</source>
        <translation>输出 {0}</translation>
    </message>
    <message>
        <source>Output {port}</source>
        <translation>输出 {port}</translation>
    </message>
    <message>
        <source>Outputs</source>
        <translation>输出</translation>
    </message>
    <message>
        <source>Outside any operator</source>
        <translation>不在任何算子内</translation>
    </message>
    <message>
        <source>Outside steps</source>
        <translation>迭代之外</translation>
    </message>
    <message>
        <source>Outside the inferred layers</source>
        <translation>推断的层之外</translation>
    </message>
    <message>
        <source>Outside the modules</source>
        <translation>模块之外</translation>
    </message>
    <message>
        <source>Over 1.5 times the median, and 3 quartile ranges above the third quartile.</source>
        <translation>超过中位数的 1.5 倍，且高出第三四分位数 3 个四分位距。</translation>
    </message>
    <message>
        <source>Over the whole capture</source>
        <translation>整个采集范围内</translation>
    </message>
    <message>
        <source>Overlap</source>
        <translation>掩盖分析</translation>
    </message>
    <message>
        <source>Overlap these collectives with computing (async_op=True, gradient buckets, parameter prefetch), and send fewer, larger messages. Compare the bus bandwidth with what the links are rated for.</source>
        <translation>让这些集合通信与计算重叠（async_op=True、梯度分桶、参数预取），并发送更少、更大的消息。将总线带宽与链路的额定带宽比较。</translation>
    </message>
    <message>
        <source>Overlapped</source>
        <translation>已掩盖通信</translation>
    </message>
    <message>
        <source>PMU</source>
        <translation>PMU</translation>
    </message>
    <message>
        <source>PNG pictures (*.png)</source>
        <translation>PNG 图片 (*.png)</translation>
    </message>
    <message>
        <source>Pan Left</source>
        <translation>向左平移</translation>
    </message>
    <message>
        <source>Pan Right</source>
        <translation>向右平移</translation>
    </message>
    <message>
        <source>Parallel groups</source>
        <translation>并行组</translation>
    </message>
    <message>
        <source>Parallel groups: ranks of one colour in a row are one group</source>
        <translation>并行组：同一行中同色的 Rank 属于同一组</translation>
    </message>
    <message>
        <source>Part</source>
        <translation>部分</translation>
    </message>
    <message>
        <source>Part of this time is in a few long pauses: open the longest, and take the host&apos;s work there out of the step. The rest is many small kernels that are launched more slowly than they run: use fused operators, a larger batch or a graph.</source>
        <translation>这些时间一部分来自少数几次长时间停顿：打开最长的一次，把主机在那里的工作移出迭代。其余来自大量下发比执行还慢的小 Kernel：请使用融合算子、更大的 batch 或图模式。</translation>
    </message>
    <message>
        <source>Partly a guess.</source>
        <translation>部分为推测。</translation>
    </message>
    <message>
        <source>Parts: {0}</source>
        <translation>模型部分：{0}</translation>
    </message>
    <message>
        <source>Pass</source>
        <translation>阶段</translation>
    </message>
    <message>
        <source>Passed, at {0:.1%}.</source>
        <translation>通过，占 {0:.1%}。</translation>
    </message>
    <message>
        <source>Passes</source>
        <translation>阶段</translation>
    </message>
    <message>
        <source>Path</source>
        <translation>路径</translation>
    </message>
    <message>
        <source>Peak TFLOP/s</source>
        <translation>峰值 TFLOP/s</translation>
    </message>
    <message>
        <source>Peak of each counter</source>
        <translation>各计数器的峰值</translation>
    </message>
    <message>
        <source>Peak: {0}</source>
        <translation>峰值：{0}</translation>
    </message>
    <message>
        <source>Peaks: {0}.</source>
        <translation>峰值：{0}。</translation>
    </message>
    <message>
        <source>Peer&apos;s place</source>
        <translation>对端组内序号</translation>
    </message>
    <message>
        <source>Per step</source>
        <translation>每次迭代</translation>
    </message>
    <message>
        <source>Phase</source>
        <translation>阶段</translation>
    </message>
    <message>
        <source>Phases</source>
        <translation>阶段</translation>
    </message>
    <message>
        <source>Pin on All Ranks</source>
        <translation>在所有 Rank 上置顶</translation>
    </message>
    <message>
        <source>Pin or Unpin Track</source>
        <translation>置顶或取消置顶泳道</translation>
    </message>
    <message>
        <source>Pin to the top (P)</source>
        <translation>置顶 (P)</translation>
    </message>
    <message>
        <source>Pipe ratio</source>
        <translation>流水占比</translation>
    </message>
    <message>
        <source>Pipeline</source>
        <translation>流水线</translation>
    </message>
    <message>
        <source>Plane {0}</source>
        <translation>平面 {0}</translation>
    </message>
    <message>
        <source>Planes</source>
        <translation>通信平面</translation>
    </message>
    <message>
        <source>Ports</source>
        <translation>端口</translation>
    </message>
    <message>
        <source>Prefill</source>
        <translation>Prefill</translation>
    </message>
    <message>
        <source>Preparing</source>
        <translation>准备</translation>
    </message>
    <message>
        <source>Press Ctrl+Enter to run the query, or its selected part.</source>
        <translation>按 Ctrl+Enter 运行查询或其选中部分。</translation>
    </message>
    <message>
        <source>Previous Hit</source>
        <translation>上一个匹配项</translation>
    </message>
    <message>
        <source>Previous Match</source>
        <translation>上一个匹配项</translation>
    </message>
    <message>
        <source>Previous Page</source>
        <translation>上一页</translation>
    </message>
    <message>
        <source>Previous Slice</source>
        <translation>上一个切片</translation>
    </message>
    <message>
        <source>Previous Step</source>
        <translation>上一个迭代</translation>
    </message>
    <message>
        <source>Previous Track</source>
        <translation>上一条泳道</translation>
    </message>
    <message>
        <source>Previous View</source>
        <translation>上一个视图</translation>
    </message>
    <message>
        <source>Problem</source>
        <translation>问题</translation>
    </message>
    <message>
        <source>Process id</source>
        <translation>进程 ID</translation>
    </message>
    <message>
        <source>Process {0}</source>
        <translation>进程 {0}</translation>
    </message>
    <message>
        <source>Profiler folder</source>
        <translation>性能数据文件夹</translation>
    </message>
    <message>
        <source>Put their traces of graph capture into capture_traces beside the trace.</source>
        <translation>请把对应的图捕获 trace 放到该 trace 旁的 capture_traces 文件夹中。</translation>
    </message>
    <message>
        <source>Python</source>
        <translation>Python</translation>
    </message>
    <message>
        <source>Python GC</source>
        <translation>Python 垃圾回收</translation>
    </message>
    <message>
        <source>Python line</source>
        <translation>Python 代码行</translation>
    </message>
    <message>
        <source>Python stack</source>
        <translation>Python 调用栈</translation>
    </message>
    <message>
        <source>Python stack, innermost first</source>
        <translation>Python 调用栈（最内层在前）</translation>
    </message>
    <message>
        <source>Python&apos;s garbage collector ran for at least half of the gap, before the launch.</source>
        <translation>下发之前，Python 垃圾回收占用了空隙的至少一半。</translation>
    </message>
    <message>
        <source>RDMA type</source>
        <translation>RDMA 类型</translation>
    </message>
    <message>
        <source>Range from Selection</source>
        <translation>以所选切片为范围</translation>
    </message>
    <message>
        <source>Range: {0}</source>
        <translation>范围：{0}</translation>
    </message>
    <message>
        <source>Rank</source>
        <translation>Rank</translation>
    </message>
    <message>
        <source>Rank {0}</source>
        <translation>Rank {0}</translation>
    </message>
    <message>
        <source>Ranks</source>
        <translation>Rank</translation>
    </message>
    <message>
        <source>Re&amp;do</source>
        <translation>重做(&amp;D)</translation>
    </message>
    <message>
        <source>Re&amp;place…</source>
        <translation>替换(&amp;P)…</translation>
    </message>
    <message>
        <source>Re&amp;wire</source>
        <translation>重新连接(&amp;W)</translation>
    </message>
    <message>
        <source>Read from</source>
        <translation>读取自</translation>
    </message>
    <message>
        <source>Reading</source>
        <translation>正在读取</translation>
    </message>
    <message>
        <source>Reading PMU values</source>
        <translation>正在读取 PMU 数据</translation>
    </message>
    <message>
        <source>Reading columns… {0:.0%}</source>
        <translation>正在读取列… {0:.0%}</translation>
    </message>
    <message>
        <source>Reading the graph</source>
        <translation>正在读取图</translation>
    </message>
    <message>
        <source>Reading the kernels…</source>
        <translation>正在读取 Kernel…</translation>
    </message>
    <message>
        <source>Recent</source>
        <translation>最近打开</translation>
    </message>
    <message>
        <source>Recompute</source>
        <translation>重计算</translation>
    </message>
    <message>
        <source>Record with with_stack=True and with_modules=True.</source>
        <translation>请在采集时设置 with_stack=True 和 with_modules=True。</translation>
    </message>
    <message>
        <source>Related slices</source>
        <translation>关联切片</translation>
    </message>
    <message>
        <source>Release time (ns)</source>
        <translation>释放时间 (ns)</translation>
    </message>
    <message>
        <source>Released at</source>
        <translation>释放时间</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>Remove Marker</source>
        <translation>删除标记</translation>
    </message>
    <message>
        <source>Remove the filter: {0}</source>
        <translation>移除筛选条件：{0}</translation>
    </message>
    <message>
        <source>Remove {0}</source>
        <translation>删除 {0}</translation>
    </message>
    <message>
        <source>Remove {0} nodes</source>
        <translation>删除 {0} 个节点</translation>
    </message>
    <message>
        <source>Removed</source>
        <translation>已移除</translation>
    </message>
    <message>
        <source>Replace {0}</source>
        <translation>替换 {0}</translation>
    </message>
    <message>
        <source>Replay</source>
        <translation>重放</translation>
    </message>
    <message>
        <source>Replayed as</source>
        <translation>重放为</translation>
    </message>
    <message>
        <source>Report…</source>
        <translation>报告…</translation>
    </message>
    <message>
        <source>Reserved</source>
        <translation>已预留</translation>
    </message>
    <message>
        <source>Reserved at allocation (bytes)</source>
        <translation>分配时预留量 (字节)</translation>
    </message>
    <message>
        <source>Reserved at release (bytes)</source>
        <translation>释放时预留量 (字节)</translation>
    </message>
    <message>
        <source>Reserved: {0}</source>
        <translation>已预留：{0}</translation>
    </message>
    <message>
        <source>Reset Tracks</source>
        <translation>重置泳道</translation>
    </message>
    <message>
        <source>Reset Zoom</source>
        <translation>重置缩放</translation>
    </message>
    <message>
        <source>Rest</source>
        <translation>其余</translation>
    </message>
    <message>
        <source>Reusable events</source>
        <translation>可复用 Event</translation>
    </message>
    <message>
        <source>Reusable notifies</source>
        <translation>可复用 Notify</translation>
    </message>
    <message>
        <source>Reusable streams</source>
        <translation>可复用流</translation>
    </message>
    <message>
        <source>Rewire {0}</source>
        <translation>重连 {0}</translation>
    </message>
    <message>
        <source>Role</source>
        <translation>角色</translation>
    </message>
    <message>
        <source>Roofline</source>
        <translation>Roofline 图</translation>
    </message>
    <message>
        <source>Root graph</source>
        <translation>根图</translation>
    </message>
    <message>
        <source>Rows copied: {0:,}</source>
        <translation>已复制 {0:,} 行</translation>
    </message>
    <message>
        <source>Rows {0:,} to {1:,} of more than {2:,}</source>
        <translation>第 {0:,} 至 {1:,} 行，总数超过 {2:,} 行</translation>
    </message>
    <message>
        <source>Rows {0:,} to {1:,} of {2:,}</source>
        <translation>第 {0:,} 至 {1:,} 行，共 {2:,} 行</translation>
    </message>
    <message>
        <source>Rows: {0:,}</source>
        <translation>行数：{0:,}</translation>
    </message>
    <message>
        <source>Rows: {2:,}</source>
        <translation>共 {2:,} 行</translation>
    </message>
    <message>
        <source>Rule</source>
        <translation>规则</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>Run Query</source>
        <translation>运行查询</translation>
    </message>
    <message>
        <source>Running…</source>
        <translation>正在运行…</translation>
    </message>
    <message>
        <source>Runs after</source>
        <translation>前驱</translation>
    </message>
    <message>
        <source>Runs before</source>
        <translation>后继</translation>
    </message>
    <message>
        <source>Runtime calls</source>
        <translation>运行时调用</translation>
    </message>
    <message>
        <source>SQL</source>
        <translation>SQL</translation>
    </message>
    <message>
        <source>SQL query</source>
        <translation>SQL 查询</translation>
    </message>
    <message>
        <source>Same core</source>
        <translation>相同核类型</translation>
    </message>
    <message>
        <source>Same module</source>
        <translation>相同模块</translation>
    </message>
    <message>
        <source>Same name</source>
        <translation>相同名称</translation>
    </message>
    <message>
        <source>Same name + shape</source>
        <translation>相同名称 + 形状</translation>
    </message>
    <message>
        <source>Same op type</source>
        <translation>相同算子类型</translation>
    </message>
    <message>
        <source>Same rank</source>
        <translation>相同 Rank</translation>
    </message>
    <message>
        <source>Save Graph &amp;As…</source>
        <translation>图另存为(&amp;A)…</translation>
    </message>
    <message>
        <source>Save Workspace As</source>
        <translation>工作区另存为</translation>
    </message>
    <message>
        <source>Saved {path}.</source>
        <translation>已保存 {path}。</translation>
    </message>
    <message>
        <source>Saving the graph</source>
        <translation>正在保存图</translation>
    </message>
    <message>
        <source>Scalar</source>
        <translation>标量</translation>
    </message>
    <message>
        <source>Search by Regular Expression</source>
        <translation>按正则表达式搜索</translation>
    </message>
    <message>
        <source>Search failed</source>
        <translation>搜索失败</translation>
    </message>
    <message>
        <source>Searching…</source>
        <translation>正在搜索…</translation>
    </message>
    <message>
        <source>See these operators under Efficiency on the Kernels page. Try larger or better aligned shapes, a 16-bit type, or a newer kernel. Not every shape can reach 60%.</source>
        <translation>请在 Kernel 页的“效率”中查看这些算子。可尝试更大或对齐更好的形状、16 位类型或更新的 Kernel。并非所有形状都能达到 60%。</translation>
    </message>
    <message>
        <source>Select Nothing</source>
        <translation>取消选择</translation>
    </message>
    <message>
        <source>Select a collective that several ranks share.</source>
        <translation>请选择多个 Rank 共有的集合通信。</translation>
    </message>
    <message>
        <source>Select a node to see in which stage it appeared or vanished.</source>
        <translation>选择一个节点，查看它在哪个阶段出现或消失。</translation>
    </message>
    <message>
        <source>Select a slice first.</source>
        <translation>请先选择一个切片。</translation>
    </message>
    <message>
        <source>Select a slice first: the range takes its time.</source>
        <translation>请先选中一个切片：范围将取其起止时间。</translation>
    </message>
    <message>
        <source>Select a slice to follow its flows.</source>
        <translation>请先选择一个切片，再沿其连线跳转。</translation>
    </message>
    <message>
        <source>Select the listed node that took longest</source>
        <translation>选择所列节点中耗时最长的一个</translation>
    </message>
    <message>
        <source>Selection</source>
        <translation>选区</translation>
    </message>
    <message>
        <source>Self</source>
        <translation>自身耗时</translation>
    </message>
    <message>
        <source>Self time</source>
        <translation>自身耗时</translation>
    </message>
    <message>
        <source>Send and receive</source>
        <translation>发送与接收</translation>
    </message>
    <message>
        <source>Send or receive</source>
        <translation>发送或接收</translation>
    </message>
    <message>
        <source>Sending and receiving held the device up for {time}, in {calls}.</source>
        <translation>发送和接收使设备停顿了 {time}，共 {calls}。</translation>
    </message>
    <message>
        <source>Sends and receives</source>
        <translation>发送与接收</translation>
    </message>
    <message>
        <source>Sequence</source>
        <translation>序号</translation>
    </message>
    <message>
        <source>Set peaks</source>
        <translation>设置峰值</translation>
    </message>
    <message>
        <source>Set peaks…</source>
        <translation>设置峰值…</translation>
    </message>
    <message>
        <source>Shape</source>
        <translation>形状</translation>
    </message>
    <message>
        <source>Shapes</source>
        <translation>形状</translation>
    </message>
    <message>
        <source>Shapes do not fit the formula</source>
        <translation>形状不符合公式</translation>
    </message>
    <message>
        <source>Share</source>
        <translation>占比</translation>
    </message>
    <message>
        <source>Share of compute time by type</source>
        <translation>各类型的计算耗时占比</translation>
    </message>
    <message>
        <source>Shares with</source>
        <translation>共用节点</translation>
    </message>
    <message>
        <source>Shorten the host&apos;s work in the gap first. Removing the synchronisation alone gains no more than the time of its calls.</source>
        <translation>先缩短主机在空隙中的工作。仅去掉同步，收益不会超过这些调用本身的耗时。</translation>
    </message>
    <message>
        <source>Show</source>
        <translation>显示</translation>
    </message>
    <message>
        <source>Show All Flows</source>
        <translation>显示全部连线</translation>
    </message>
    <message>
        <source>Show Hidden Tracks</source>
        <translation>显示已隐藏的泳道</translation>
    </message>
    <message>
        <source>Show This Collective in All Timelines</source>
        <translation>在全部时间线中显示此集合通信</translation>
    </message>
    <message>
        <source>Show all</source>
        <translation>显示全部</translation>
    </message>
    <message>
        <source>Show all columns</source>
        <translation>显示所有列</translation>
    </message>
    <message>
        <source>Show all flows of one kind (&gt;)</source>
        <translation>显示某一类的全部连线 (&gt;)</translation>
    </message>
    <message>
        <source>Show hidden tracks again</source>
        <translation>重新显示已隐藏的泳道</translation>
    </message>
    <message>
        <source>Show in Timeline</source>
        <translation>在时间线中显示</translation>
    </message>
    <message>
        <source>Show its kernels</source>
        <translation>显示其 Kernel</translation>
    </message>
    <message>
        <source>Show its row</source>
        <translation>显示所在行</translation>
    </message>
    <message>
        <source>Show or Hide the &amp;Bottom Panels</source>
        <translation>显示或隐藏底部面板(&amp;B)</translation>
    </message>
    <message>
        <source>Show the collective</source>
        <translation>定位集合通信</translation>
    </message>
    <message>
        <source>Show the gap</source>
        <translation>定位空隙</translation>
    </message>
    <message>
        <source>Show the graph and the timeline at once</source>
        <translation>同时显示图和时间线</translation>
    </message>
    <message>
        <source>Show the kernel</source>
        <translation>定位 Kernel</translation>
    </message>
    <message>
        <source>Show the wait</source>
        <translation>定位等待</translation>
    </message>
    <message>
        <source>Showing {0} of {1} ranks</source>
        <translation>已显示 {0}/{1} 个 Rank</translation>
    </message>
    <message>
        <source>Shown</source>
        <translation>当前显示</translation>
    </message>
    <message>
        <source>Shows the tracks whose name or group holds every word (Ctrl+L)</source>
        <translation>显示名称或分组包含全部关键词的泳道 (Ctrl+L)</translation>
    </message>
    <message>
        <source>Shrink</source>
        <translation>缩小</translation>
    </message>
    <message>
        <source>Side by Si&amp;de</source>
        <translation>并排显示(&amp;D)</translation>
    </message>
    <message>
        <source>Side files</source>
        <translation>附属文件</translation>
    </message>
    <message>
        <source>Size</source>
        <translation>大小</translation>
    </message>
    <message>
        <source>Size (bytes)</source>
        <translation>大小 (字节)</translation>
    </message>
    <message>
        <source>Size from</source>
        <translation>大小来源</translation>
    </message>
    <message>
        <source>Slice</source>
        <translation>切片</translation>
    </message>
    <message>
        <source>Slice Above</source>
        <translation>上方的切片</translation>
    </message>
    <message>
        <source>Slice Below</source>
        <translation>下方的切片</translation>
    </message>
    <message>
        <source>Slices</source>
        <translation>切片</translation>
    </message>
    <message>
        <source>Slices of this name that lie in the range, wholly or in part.</source>
        <translation>全部或部分位于范围内的同名切片数。</translation>
    </message>
    <message>
        <source>Slices: {0:,}</source>
        <translation>切片：{0:,}</translation>
    </message>
    <message>
        <source>Slices: {0}</source>
        <translation>切片：{0}</translation>
    </message>
    <message>
        <source>Slow link</source>
        <translation>慢链路</translation>
    </message>
    <message>
        <source>Slow links</source>
        <translation>慢链路</translation>
    </message>
    <message>
        <source>Slower: a step takes {share:.1%} more time, from {before} to {after}.</source>
        <translation>变慢：每个迭代的耗时增加 {share:.1%}，从 {before} 升至 {after}。</translation>
    </message>
    <message>
        <source>Slowest layer</source>
        <translation>最慢的层</translation>
    </message>
    <message>
        <source>Source</source>
        <translation>来源</translation>
    </message>
    <message>
        <source>Source of the peak</source>
        <translation>峰值来源</translation>
    </message>
    <message>
        <source>Span: computing</source>
        <translation>跨度：计算</translation>
    </message>
    <message>
        <source>Span: exposed</source>
        <translation>跨度：未掩盖</translation>
    </message>
    <message>
        <source>Span: free</source>
        <translation>跨度：空闲</translation>
    </message>
    <message>
        <source>Split by name</source>
        <translation>按名称区分</translation>
    </message>
    <message>
        <source>Split by shape</source>
        <translation>按形状区分</translation>
    </message>
    <message>
        <source>Split by stream</source>
        <translation>按流区分</translation>
    </message>
    <message>
        <source>Spread</source>
        <translation>耗时范围</translation>
    </message>
    <message>
        <source>Stage</source>
        <translation>阶段</translation>
    </message>
    <message>
        <source>Stage {0}</source>
        <translation>阶段 {0}</translation>
    </message>
    <message>
        <source>Stage {0}, rank {1}: {2}</source>
        <translation>阶段 {0}，Rank {1}：{2}</translation>
    </message>
    <message>
        <source>Stage {0}: {1}</source>
        <translation>阶段 {0}：{1}</translation>
    </message>
    <message>
        <source>Stage {stage} computes for {more} a step longer than the others, which wait for it.</source>
        <translation>阶段 {stage} 每个迭代比其他阶段多计算 {more}，其他阶段都在等它。</translation>
    </message>
    <message>
        <source>Stages</source>
        <translation>阶段</translation>
    </message>
    <message>
        <source>Stages counted: {0} of {1}</source>
        <translation>已统计阶段：{0} / {1}</translation>
    </message>
    <message>
        <source>Stages that could not be read: {0}.</source>
        <translation>无法读取的阶段：{0}。</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>开始时间</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>迭代</translation>
    </message>
    <message>
        <source>Step {0}</source>
        <translation>迭代 {0}</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>迭代</translation>
    </message>
    <message>
        <source>Steps: {0:,}</source>
        <translation>迭代数：{0:,}</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Stream</source>
        <translation>流</translation>
    </message>
    <message>
        <source>Stream pointer</source>
        <translation>流指针</translation>
    </message>
    <message>
        <source>Stream {0}</source>
        <translation>流 {0}</translation>
    </message>
    <message>
        <source>Stream {0} annotations</source>
        <translation>流 {0} 注解</translation>
    </message>
    <message>
        <source>Stream {0} syncs</source>
        <translation>流 {0} 同步</translation>
    </message>
    <message>
        <source>Subgraph</source>
        <translation>子图</translation>
    </message>
    <message>
        <source>Subgraphs</source>
        <translation>子图数</translation>
    </message>
    <message>
        <source>Summarizing</source>
        <translation>正在生成摘要</translation>
    </message>
    <message>
        <source>Summed</source>
        <translation>累计耗时</translation>
    </message>
    <message>
        <source>Summed time, less that of the slices nested directly in them. Device tasks do not nest.</source>
        <translation>累计耗时减去直接嵌套于其中的切片的耗时。设备任务不嵌套。</translation>
    </message>
    <message>
        <source>Summing</source>
        <translation>正在汇总</translation>
    </message>
    <message>
        <source>Synchronisation</source>
        <translation>同步</translation>
    </message>
    <message>
        <source>Synchronization</source>
        <translation>同步</translation>
    </message>
    <message>
        <source>Synthetic</source>
        <translation>合成数据</translation>
    </message>
    <message>
        <source>Synthetic: no device recorded these times.</source>
        <translation>合成数据：这些时间并非由设备记录。</translation>
    </message>
    <message>
        <source>TFLOP/s</source>
        <translation>TFLOP/s</translation>
    </message>
    <message>
        <source>Tables and columns</source>
        <translation>表和列</translation>
    </message>
    <message>
        <source>Tables exported with them</source>
        <translation>一同导出的表</translation>
    </message>
    <message>
        <source>Take .item(), .cpu(), nonzero() and tests of a tensor&apos;s value out of the step, or read the values once every few steps. Check that ASCEND_LAUNCH_BLOCKING is not set.</source>
        <translation>将 .item()、.cpu()、nonzero() 和对张量值的判断移出迭代，或每隔几次迭代才读取一次。确认未设置 ASCEND_LAUNCH_BLOCKING。</translation>
    </message>
    <message>
        <source>Take .item(), .cpu(), nonzero() and tests of a tensor&apos;s value out of the step; torch.cuda.set_sync_debug_mode(&quot;warn&quot;) names them. Check that CUDA_LAUNCH_BLOCKING is not set.</source>
        <translation>将 .item()、.cpu()、nonzero() 和对张量值的判断移出迭代；torch.cuda.set_sync_debug_mode(&quot;warn&quot;) 可以指出它们。确认未设置 CUDA_LAUNCH_BLOCKING。</translation>
    </message>
    <message>
        <source>Task id</source>
        <translation>任务 ID</translation>
    </message>
    <message>
        <source>Task queue</source>
        <translation>任务队列</translation>
    </message>
    <message>
        <source>Tensor attributes</source>
        <translation>张量属性</translation>
    </message>
    <message>
        <source>Text files</source>
        <translation>文本文件</translation>
    </message>
    <message>
        <source>That part of its device time.</source>
        <translation>设备耗时中的这一部分。</translation>
    </message>
    <message>
        <source>That rank is not loaded.</source>
        <translation>该 Rank 未加载。</translation>
    </message>
    <message>
        <source>The allocated total, less its live allocations made during the capture. Those from before it are listed only if it saw their release.</source>
        <translation>已分配总量减去其中在采集期间分配且仍存活的部分。采集前的分配仅在记录到其释放时才会列出。</translation>
    </message>
    <message>
        <source>The capture does not link these kernels to their launches, so it cannot tell why the device was idle. Record the CPU too, and open the whole output folder, with its trace or database.</source>
        <translation>采集数据未将这些 Kernel 关联到其下发，无法判断设备为何空闲。请同时采集 CPU，并打开含 trace 或数据库的整个输出文件夹。</translation>
    </message>
    <message>
        <source>The capture does not record the collectives&apos; sizes.</source>
        <translation>采集数据没有记录集合通信的数据量。</translation>
    </message>
    <message>
        <source>The capture does not record the collectives&apos; transfers.</source>
        <translation>采集数据没有记录集合通信的传输。</translation>
    </message>
    <message>
        <source>The capture does not say when the kernel was launched, or the gap is shorter than the skew between the clocks.</source>
        <translation>采集数据未记录 Kernel 的下发时间，或空隙短于两个时钟之间的偏差。</translation>
    </message>
    <message>
        <source>The capture has no CANN or CUDA calls.</source>
        <translation>采集数据中没有 CANN 或 CUDA 调用。</translation>
    </message>
    <message>
        <source>The capture has no host operators in these gaps.</source>
        <translation>采集数据在这些空隙中没有主机算子。</translation>
    </message>
    <message>
        <source>The capture has no kernels that took time.</source>
        <translation>采集数据中没有耗时的 Kernel。</translation>
    </message>
    <message>
        <source>The capture has no kernels to measure.</source>
        <translation>该采集数据没有可测量的 Kernel。</translation>
    </message>
    <message>
        <source>The capture has no samples of the core&apos;s frequency.</source>
        <translation>采集数据中没有核频率的采样。</translation>
    </message>
    <message>
        <source>The capture records no waits, and no collectives that can be compared.</source>
        <translation>采集数据没有记录等待，也没有可相互比较的集合通信。</translation>
    </message>
    <message>
        <source>The collective at which others waited longest.</source>
        <translation>其他 Rank 等待最久的那次集合通信。</translation>
    </message>
    <message>
        <source>The compiler&apos;s own attributes that differ are left out: {0}</source>
        <translation>已略去有差异的编译器内部属性：{0}</translation>
    </message>
    <message>
        <source>The costliest parts of the whole capture. `npuscope model` lists them all.</source>
        <translation>整个采集中耗时最多的部分。`npuscope model` 可列出全部。</translation>
    </message>
    <message>
        <source>The count is too uncertain</source>
        <translation>计算量过于不确定</translation>
    </message>
    <message>
        <source>The details are in {0}</source>
        <translation>详情见 {0}</translation>
    </message>
    <message>
        <source>The device communicated, and did not compute.</source>
        <translation>设备在通信，没有计算。</translation>
    </message>
    <message>
        <source>The device computed.</source>
        <translation>设备在计算。</translation>
    </message>
    <message>
        <source>The device moved data for {time} in {collectives}, while nothing computed.</source>
        <translation>设备在 {collectives}中传输了 {time}，其间没有计算。</translation>
    </message>
    <message>
        <source>The device moved data for {time} in {collectives}, while nothing computed. The bus bandwidth was {speed:.1f} GB/s.</source>
        <translation>设备在 {collectives}中传输了 {time}，其间没有计算。总线带宽为 {speed:.1f} GB/s。</translation>
    </message>
    <message>
        <source>The device neither computed nor communicated.</source>
        <translation>设备既未计算也未通信。</translation>
    </message>
    <message>
        <source>The device waited for {time} in {collectives}, while nothing computed.</source>
        <translation>设备在 {collectives}中等待了 {time}，其间没有计算。</translation>
    </message>
    <message>
        <source>The device waited for {time} in {collectives}, while nothing computed. Of that, {peer_time} was for this peer.</source>
        <translation>设备在 {collectives}中等待了 {time}，其间没有计算。其中 {peer_time} 在等待此对端。</translation>
    </message>
    <message>
        <source>The device waited for {time} in {collectives}, while nothing computed. The wait is inferred: others in the group were no smaller, and took under half as long.</source>
        <translation>设备在 {collectives}中等待了 {time}，其间没有计算。等待是推断得出的：同组中数据量不更小的其他通信耗时不到一半。</translation>
    </message>
    <message>
        <source>The device waits for the host</source>
        <translation>设备等待主机</translation>
    </message>
    <message>
        <source>The device was held up for {time} by {collectives} under 1 MiB.</source>
        <translation>{collectives}小于 1 MiB，使设备停顿了 {time}。</translation>
    </message>
    <message>
        <source>The device was idle for {total}, in {gaps}.</source>
        <translation>设备空闲 {total}，共 {gaps}。</translation>
    </message>
    <message>
        <source>The device was idle for {total}, in {gaps}. For {time} of that, the host was outside any operator.</source>
        <translation>设备空闲 {total}，共 {gaps}。其中 {time} 主机不在任何算子内。</translation>
    </message>
    <message>
        <source>The device was idle for {total}, in {gaps}. The host&apos;s longest operator in that time was {name}, with {time}.</source>
        <translation>设备空闲 {total}，共 {gaps}。其间主机上耗时最长的算子是 {name}，共 {time}。</translation>
    </message>
    <message>
        <source>The device was never idle {0}.</source>
        <translation>设备没有空闲{0}。</translation>
    </message>
    <message>
        <source>The edits broke no edge&apos;s shape, format or type.</source>
        <translation>编辑未破坏任何边的形状、格式或类型。</translation>
    </message>
    <message>
        <source>The export was cancelled. No file was written.</source>
        <translation>导出已取消，未写入任何文件。</translation>
    </message>
    <message>
        <source>The fastest and the slowest of the repeated layers.</source>
        <translation>重复的层中最快和最慢的一层。</translation>
    </message>
    <message>
        <source>The first kernels were launched long before they ran. The device was probably busy with work from before the recording, which the profiler leaves out, so this time is no loss. Record several steps, and judge the later ones.</source>
        <translation>最初几个 Kernel 下发后很久才执行。设备很可能在处理采集开始之前的任务，profiler 不记录它们，因此这段时间不算损失。请采集多个迭代，以靠后的为准。</translation>
    </message>
    <message>
        <source>The folder {path} cannot be written. Check its permissions and free space.</source>
        <translation>无法写入文件夹 {path}。请检查其权限和剩余空间。</translation>
    </message>
    <message>
        <source>The graph does not belong to this capture. It is on the Graph page, without times.</source>
        <translation>该图不属于这份采集数据。它显示在“图”页面，不带耗时。</translation>
    </message>
    <message>
        <source>The graph replay that ran it, counted from 1.</source>
        <translation>运行它的是第几次图重放，从 1 计起。</translation>
    </message>
    <message>
        <source>The graph that was replayed.</source>
        <translation>被重放的图。</translation>
    </message>
    <message>
        <source>The graph was closed, because no kernel of this capture matches a node of it.</source>
        <translation>此采集数据中没有 Kernel 与图中的节点匹配，因此已关闭该图。</translation>
    </message>
    <message>
        <source>The host launches many small kernels more slowly than they run. Launch fewer: use fused operators, a larger batch or graph mode (TorchAir), and try TASK_QUEUE_ENABLE=2 and CPU_AFFINITY_CONF=1. Profiling slows the host too, so confirm at Level0 without stacks.</source>
        <translation>主机下发大量小 Kernel，下发比执行还慢。请减少下发：使用融合算子、更大的 batch 或图模式（TorchAir），并尝试 TASK_QUEUE_ENABLE=2 和 CPU_AFFINITY_CONF=1。采集本身也会拖慢主机，请用 Level0 且不带调用栈再确认一次。</translation>
    </message>
    <message>
        <source>The host launches many small kernels more slowly than they run. Launch fewer: use torch.compile, CUDA graphs or a larger batch. Profiling slows the host too, so confirm without stacks and shapes.</source>
        <translation>主机下发大量小 Kernel，下发比执行还慢。请减少下发：使用 torch.compile、CUDA Graph 或更大的 batch。采集本身也会拖慢主机，请关闭调用栈和形状再确认一次。</translation>
    </message>
    <message>
        <source>The host waited for the DataLoader for at least half of the gap.</source>
        <translation>空隙中至少一半时间，主机在等待 DataLoader。</translation>
    </message>
    <message>
        <source>The host waits for the device once or twice a step, and so cannot run ahead. Remove that synchronize(), or read values such as the loss only every few steps.</source>
        <translation>主机每个迭代等待设备一两次，因而无法提前下发。请去掉该 synchronize()，或每隔几个迭代才读取 loss 等数值。</translation>
    </message>
    <message>
        <source>The innermost frame comes first.</source>
        <translation>最内层的帧在前。</translation>
    </message>
    <message>
        <source>The innermost operator that asked for the kernel.</source>
        <translation>发起该 Kernel 的最内层算子。</translation>
    </message>
    <message>
        <source>The kernel rules apply. File &gt; Files Read lists them.</source>
        <translation>Kernel 规则已生效，可在“文件 &gt; 已读文件”中查看。</translation>
    </message>
    <message>
        <source>The kernels are so short that the device&apos;s pause between two of them adds up. Fuse them, or use a larger batch.</source>
        <translation>Kernel 太短，设备在相邻两个之间的停顿积少成多。请融合它们，或使用更大的 batch。</translation>
    </message>
    <message>
        <source>The kernels that ran for it.</source>
        <translation>为该节点运行的 Kernel。</translation>
    </message>
    <message>
        <source>The kernels&apos; cores were not recorded. Profile at Level1 or above.</source>
        <translation>未记录 Kernel 所用的核类型。请用 Level1 或更高级别采集。</translation>
    </message>
    <message>
        <source>The kernels&apos; shapes were not recorded.</source>
        <translation>未记录 Kernel 的形状。</translation>
    </message>
    <message>
        <source>The largest of {0:,} allocations alive at the peak</source>
        <translation>峰值时存活的 {0:,} 个分配中最大的几个</translation>
    </message>
    <message>
        <source>The later of its mark&apos;s start and the end of the step before.</source>
        <translation>取其打点开始与上一个迭代结束中较晚者。</translation>
    </message>
    <message>
        <source>The latest end of the step&apos;s kernels.</source>
        <translation>该迭代各 Kernel 中最晚的结束时间。</translation>
    </message>
    <message>
        <source>The link from rank {source} to rank {target} carries {speed:.3g} GB/s where its like carry {usual:.3g}, which costs up to {lost} a step.</source>
        <translation>从 Rank {source} 到 Rank {target} 的链路带宽为 {speed:.3g} GB/s，而同类链路为 {usual:.3g}，每个迭代最多损失 {lost}。</translation>
    </message>
    <message>
        <source>The longest of {0:,}</source>
        <translation>{0:,} 个中最长的几个</translation>
    </message>
    <message>
        <source>The longest of {0} slices here; zoom in to see them all</source>
        <translation>此处 {0} 个切片中最长的一个；放大可查看全部</translation>
    </message>
    <message>
        <source>The longest operator in the gap.</source>
        <translation>空隙中耗时最长的算子。</translation>
    </message>
    <message>
        <source>The longest part of the gap lay between the enqueue and the end of the launch.</source>
        <translation>空隙中最长的一段位于入队与下发结束之间。</translation>
    </message>
    <message>
        <source>The longest part of the gap passed after the kernel had been launched.</source>
        <translation>空隙中最长的一段发生在 Kernel 下发之后。</translation>
    </message>
    <message>
        <source>The longest part of the gap passed before the host had handed over the kernel.</source>
        <translation>空隙中最长的一段发生在主机交出该 Kernel 之前。</translation>
    </message>
    <message>
        <source>The longest wait for another rank, on any plane.</source>
        <translation>在任一平面上等待其他 Rank 的最长时间。</translation>
    </message>
    <message>
        <source>The matrix is the vendor&apos;s. Record on an NPU at Level1, and open all ranks of a group.</source>
        <translation>矩阵来自厂商数据。请在 NPU 上以 Level1 采集，并打开通信域的所有 Rank。</translation>
    </message>
    <message>
        <source>The mean over the group&apos;s kernels, weighted by their duration.</source>
        <translation>组内 Kernel 按耗时加权的平均值。</translation>
    </message>
    <message>
        <source>The mean per step.</source>
        <translation>每个迭代的平均值。</translation>
    </message>
    <message>
        <source>The mean step of each rank</source>
        <translation>各 Rank 的平均迭代</translation>
    </message>
    <message>
        <source>The model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>The most exposed</source>
        <translation>未掩盖时间最长的几个</translation>
    </message>
    <message>
        <source>The most that removing the cause could save. Overlapped time does not count.</source>
        <translation>消除该原因最多可节省的时间。重叠的时间不计入。</translation>
    </message>
    <message>
        <source>The most that the highest recorded clock would have saved, where kernels ran at least 5% below it and no collective ran. Reported from 1% of the steps&apos; time.</source>
        <translation>Kernel 在低于最高记录频率至少 5% 且没有集合通信时运行，若保持最高频率最多可节省的时间。达到迭代时间的 1% 时报告。</translation>
    </message>
    <message>
        <source>The most time that one of them spends in the range. A click selects it.</source>
        <translation>单个切片在范围内的最长耗时。单击可选中该切片。</translation>
    </message>
    <message>
        <source>The next batch is not ready in time. Raise the DataLoader&apos;s num_workers, set persistent_workers=True and pin_memory=True, and decode or augment the data beforehand.</source>
        <translation>下一个 batch 没有及时就绪。请调大 DataLoader 的 num_workers，设置 persistent_workers=True 和 pin_memory=True，并提前做好解码或数据增强。</translation>
    </message>
    <message>
        <source>The number of requests in a serving step.</source>
        <translation>一个推理迭代中的请求数。</translation>
    </message>
    <message>
        <source>The one rank loaded of stage {stage} computes for {more} a step longer than the other stages; the captures cannot tell whether its whole stage does.</source>
        <translation>阶段 {stage} 中唯一已加载的 Rank 每个迭代比其他阶段多计算 {more}；无法从采集数据判断整个阶段是否都如此。</translation>
    </message>
    <message>
        <source>The optimizer</source>
        <translation>优化器</translation>
    </message>
    <message>
        <source>The original nodes that it was made of.</source>
        <translation>融合成该节点的原始节点。</translation>
    </message>
    <message>
        <source>The other graph is synthetic.</source>
        <translation>另一张图是合成数据。</translation>
    </message>
    <message>
        <source>The other nodes that have the same kernel.</source>
        <translation>使用同一 Kernel 的其他节点。</translation>
    </message>
    <message>
        <source>The other ranks are still being indexed, so there is no verdict yet.</source>
        <translation>其余 Rank 仍在建立索引，暂无结论。</translation>
    </message>
    <message>
        <source>The other ranks wait {late} a step for {rank}, which arrives last.</source>
        <translation>其他 Rank 每个迭代等待 {rank} 达 {late}，它最晚到达。</translation>
    </message>
    <message>
        <source>The other ranks wait {late} a step for {rank}, which compiles for {more} longer.</source>
        <translation>其他 Rank 每个迭代等待 {rank} 达 {late}，它的编译多花 {more}。</translation>
    </message>
    <message>
        <source>The other ranks wait {late} a step for {rank}, which computes for {more} longer.</source>
        <translation>其他 Rank 每个迭代等待 {rank} 达 {late}，它的计算多花 {more}。</translation>
    </message>
    <message>
        <source>The other ranks wait {late} a step for {rank}, which loads data for {more} longer.</source>
        <translation>其他 Rank 每个迭代等待 {rank} 达 {late}，它的数据加载多花 {more}。</translation>
    </message>
    <message>
        <source>The other ranks wait {late} a step for {rank}, which runs Python&apos;s GC for {more} longer.</source>
        <translation>其他 Rank 每个迭代等待 {rank} 达 {late}，它的 Python GC 多花 {more}。</translation>
    </message>
    <message>
        <source>The other ranks wait {late} a step for {rank}, whose device is idle for {more} longer.</source>
        <translation>其他 Rank 每个迭代等待 {rank} 达 {late}，它的设备多空闲 {more}。</translation>
    </message>
    <message>
        <source>The outermost PyTorch operator around the launching one, which is alike on every device.</source>
        <translation>包含下发算子的最外层 PyTorch 算子，在各种设备上都一样。</translation>
    </message>
    <message>
        <source>The part of a training step. Inference is all forward.</source>
        <translation>训练迭代中所处的阶段。推理全部属于前向。</translation>
    </message>
    <message>
        <source>The part of exposed communication in which a send or a receive ran.</source>
        <translation>未掩盖的通信中，有发送或接收在运行的部分。</translation>
    </message>
    <message>
        <source>The path of the module that it works for.</source>
        <translation>所属模块的路径。</translation>
    </message>
    <message>
        <source>The peak is the first instant at which the most was allocated.</source>
        <translation>峰值是分配量首次达到最大的时刻。</translation>
    </message>
    <message>
        <source>The peer came late, and may itself have been waiting. Compare all ranks (the Ranks page or npuscope ranks) to see where the delay starts, then see what that rank did before the collective.</source>
        <translation>对端到达较晚，它自身也可能在等待。在 Rank 页面或用 npuscope ranks 对比所有 Rank，查看延迟从何处开始，再查看该 Rank 在集合通信之前做了什么。</translation>
    </message>
    <message>
        <source>The removed operators still run: they were lowered to host kernels.</source>
        <translation>被移除的算子仍会运行：它们经 lowering 变成了主机侧 Kernel。</translation>
    </message>
    <message>
        <source>The shortest duration that 99% of the kernels do not exceed.</source>
        <translation>99% 的 Kernel 都不超过的最短耗时。</translation>
    </message>
    <message>
        <source>The shortest duration that half of the kernels do not exceed.</source>
        <translation>一半的 Kernel 都不超过的最短耗时。</translation>
    </message>
    <message>
        <source>The sides do not have the same modules, or one knows the modules of far fewer kernels. These rows do not tell which module changed.</source>
        <translation>两侧的模块不同，或有一侧已知模块的 Kernel 少得多。这些行无法说明哪个模块发生了变化。</translation>
    </message>
    <message>
        <source>The standard deviation across steps.</source>
        <translation>各迭代间的标准差。</translation>
    </message>
    <message>
        <source>The start of the step&apos;s first kernel.</source>
        <translation>该迭代第一个 Kernel 的开始时间。</translation>
    </message>
    <message>
        <source>The step</source>
        <translation>迭代</translation>
    </message>
    <message>
        <source>The step chosen on top</source>
        <translation>顶部所选的迭代</translation>
    </message>
    <message>
        <source>The step&apos;s span on the device, less the bubble.</source>
        <translation>该迭代在设备上的跨度减去气泡时间。</translation>
    </message>
    <message>
        <source>The sum of the durations. Kernels that run at once each count in full.</source>
        <translation>各耗时之和。同时运行的 Kernel 各自完整计入。</translation>
    </message>
    <message>
        <source>The summed duration of its calls.</source>
        <translation>其调用的耗时之和。</translation>
    </message>
    <message>
        <source>The summed duration of its kernels.</source>
        <translation>其 Kernel 的耗时之和。</translation>
    </message>
    <message>
        <source>The summed duration of the kernels it launched.</source>
        <translation>它下发的 Kernel 的耗时之和。</translation>
    </message>
    <message>
        <source>The summed duration of the receives from another rank.</source>
        <translation>从其他 Rank 接收的耗时之和。</translation>
    </message>
    <message>
        <source>The time during which the device computes nothing. In a total, collectives that run at once count once.</source>
        <translation>设备没有计算的时间。合计时，同时运行的集合通信只计一次。</translation>
    </message>
    <message>
        <source>The time in the range during which at least one of them runs.</source>
        <translation>范围内至少有一个此类切片在运行的时间。</translation>
    </message>
    <message>
        <source>The time of its host slices, with its subgraphs.</source>
        <translation>其主机切片的耗时，包含子图。</translation>
    </message>
    <message>
        <source>The time of its kernels, with its subgraphs.</source>
        <translation>其 Kernel 的耗时，包含子图。</translation>
    </message>
    <message>
        <source>The time of the recorded transfers, up to the time that is not waiting.</source>
        <translation>已记录的传输所用的时间，以非等待时间为上限。</translation>
    </message>
    <message>
        <source>The time that these slices spend in the range, added up. Where they overlap, it counts more than once.</source>
        <translation>这些切片在范围内的耗时之和。重叠部分会重复计算。</translation>
    </message>
    <message>
        <source>The times are final now. Add {time} to any that was marked ≈.</source>
        <translation>时间现已确定。此前标有 ≈ 的时间需加上 {time}。</translation>
    </message>
    <message>
        <source>The transfer took {0}.</source>
        <translation>传输耗时 {0}。</translation>
    </message>
    <message>
        <source>The two sides share almost no kernels or operators, so they do not look like the same model.</source>
        <translation>两侧几乎没有相同的 Kernel 或算子，看起来不是同一个模型。</translation>
    </message>
    <message>
        <source>The values that the group&apos;s kernels have, the costliest first.</source>
        <translation>组内 Kernel 的各个取值，耗时最多的在前。</translation>
    </message>
    <message>
        <source>The vendor&apos;s figure: the summed Notify_Wait tasks on the main plane. It misses waiting on other planes.</source>
        <translation>厂商数据：主平面上 Notify_Wait 任务之和，不含其他平面上的等待。</translation>
    </message>
    <message>
        <source>The vendor&apos;s figure: the summed transfers on the main plane.</source>
        <translation>厂商数据：主平面上传输时间之和。</translation>
    </message>
    <message>
        <source>The vendor&apos;s figures</source>
        <translation>厂商数据</translation>
    </message>
    <message>
        <source>The wall time that 99% of them do not exceed.</source>
        <translation>其中 99% 不超过的实际耗时。</translation>
    </message>
    <message>
        <source>The wall time that half of them do not exceed.</source>
        <translation>其中一半不超过的实际耗时。</translation>
    </message>
    <message>
        <source>The workspace&apos;s graph {name} was not found, so its edits are left out. Open the graph, then open the workspace again.</source>
        <translation>未找到工作区的图 {name}，因此未应用其编辑。请先打开该图，再重新打开工作区。</translation>
    </message>
    <message>
        <source>The workspace&apos;s other ranks were not found, so their markers are left out. Open their folder, then open the workspace again.</source>
        <translation>未找到工作区的其他 Rank，因此未载入它们的标记。请先打开它们所在的文件夹，再重新打开工作区。</translation>
    </message>
    <message>
        <source>The {0} costliest of {1:,} rows.</source>
        <translation>{1:,} 行中耗时最多的 {0} 行。</translation>
    </message>
    <message>
        <source>The {0} costliest of {1:,} types.</source>
        <translation>{1:,} 种类型中耗时最多的 {0} 种。</translation>
    </message>
    <message>
        <source>The {0} longest of {1:,}. `npuscope steps` lists them all.</source>
        <translation>{1:,} 个中最长的 {0} 个。`npuscope steps` 可列出全部。</translation>
    </message>
    <message>
        <source>The {0} most exposed of {1:,} types and groups.</source>
        <translation>{1:,} 种类型和通信组中未掩盖时间最长的 {0} 种。</translation>
    </message>
    <message>
        <source>There are no kernels.</source>
        <translation>没有 Kernel。</translation>
    </message>
    <message>
        <source>These ranks have only summaries, and so no timelines.</source>
        <translation>这些 Rank 只有摘要，因此没有时间线。</translation>
    </message>
    <message>
        <source>This capture has no collectives.</source>
        <translation>此采集数据没有集合通信。</translation>
    </message>
    <message>
        <source>This capture has no compute kernels.</source>
        <translation>此采集数据没有计算 Kernel。</translation>
    </message>
    <message>
        <source>This capture has no device kernels, so it shows only the host.</source>
        <translation>此采集数据没有设备 Kernel，因此只显示主机。</translation>
    </message>
    <message>
        <source>This capture has no device kernels.
To record them, add ProfilerActivity.NPU to the profiler&apos;s activities. If they were recorded, open the whole profile folder.</source>
        <translation>此采集数据中没有设备 Kernel。
如需记录，请在 profiler 的 activities 中加入 ProfilerActivity.NPU。如已记录，请打开完整的性能数据文件夹。</translation>
    </message>
    <message>
        <source>This capture has no device work to break down.</source>
        <translation>此采集数据没有可分解的设备任务。</translation>
    </message>
    <message>
        <source>This capture has no flows.</source>
        <translation>此采集数据没有连线。</translation>
    </message>
    <message>
        <source>This capture has no idle time between kernels.</source>
        <translation>此采集数据的 Kernel 之间没有空闲时间。</translation>
    </message>
    <message>
        <source>This capture has no kernels to colour.</source>
        <translation>此采集数据中没有可着色的 Kernel。</translation>
    </message>
    <message>
        <source>This capture has no kernels, so there is no breakdown.</source>
        <translation>此采集数据没有 Kernel，因此无法拆解耗时。</translation>
    </message>
    <message>
        <source>This capture has no kernels.</source>
        <translation>此采集数据没有 Kernel。</translation>
    </message>
    <message>
        <source>This capture has no records from the framework&apos;s allocator. Record with profile_memory=True. With an Ascend text export, keep memory_record.csv and operator_memory.csv beside the trace.</source>
        <translation>此采集数据没有框架分配器的记录。请使用 profile_memory=True 采集。对于昇腾文本导出，请将 memory_record.csv 和 operator_memory.csv 与跟踪文件放在一起。</translation>
    </message>
    <message>
        <source>This capture has no step markers.</source>
        <translation>此采集数据没有迭代标记。</translation>
    </message>
    <message>
        <source>This capture has no steps</source>
        <translation>此采集数据没有迭代</translation>
    </message>
    <message>
        <source>This capture has the totals, but no single allocations.</source>
        <translation>此采集数据只有总量，没有单次分配的记录。</translation>
    </message>
    <message>
        <source>This graph does not belong to this capture, so it has no times. Open the dump of the profiled run.</source>
        <translation>此图不属于这份采集数据，因此没有耗时。请打开同一次运行的 dump 文件。</translation>
    </message>
    <message>
        <source>This graph had other saved edits. They are kept in {path}: open that file to return to them.</source>
        <translation>此图另有已保存的编辑，现保留在 {path} 中：打开该文件即可恢复。</translation>
    </message>
    <message>
        <source>This includes your what-if edits.</source>
        <translation>其中包含你的假设编辑。</translation>
    </message>
    <message>
        <source>This needs the rest of the capture.</source>
        <translation>此处需要采集数据的其余部分。</translation>
    </message>
    <message>
        <source>This step has no kernels that took time.</source>
        <translation>此迭代中没有耗时的 Kernel。</translation>
    </message>
    <message>
        <source>This summary is from an older npuscope. It lacks wall time, groups, the job&apos;s size, waits for a peer and causes of idle time. Summarize the captures again.</source>
        <translation>此摘要来自旧版 npuscope，缺少实际耗时、通信组、作业规模、对端等待和空闲原因。请从采集数据重新生成摘要。</translation>
    </message>
    <message>
        <source>This time is in neither a collective&apos;s longest wait nor its transfers. Look at the planes under these collectives in the timeline, and compare all ranks (the Ranks page or npuscope ranks).</source>
        <translation>这些时间既不属于集合通信中最长的等待，也不属于传输。在时间线中查看这些集合通信下的各个 plane，并在 Rank 页面或用 npuscope ranks 对比所有 Rank。</translation>
    </message>
    <message>
        <source>This was allocated before the capture, so its operator is not in it.</source>
        <translation>此内存在采集前分配，因此采集数据中没有其算子。</translation>
    </message>
    <message>
        <source>Those that were fused away too.</source>
        <translation>也包括被融合掉的节点。</translation>
    </message>
    <message>
        <source>Thread block size</source>
        <translation>线程块大小</translation>
    </message>
    <message>
        <source>Thread id</source>
        <translation>线程 ID</translation>
    </message>
    <message>
        <source>Thread {0}</source>
        <translation>线程 {0}</translation>
    </message>
    <message>
        <source>Thread {0} Python stack</source>
        <translation>线程 {0} Python 调用栈</translation>
    </message>
    <message>
        <source>Thread {0} memory events</source>
        <translation>线程 {0} 内存事件</translation>
    </message>
    <message>
        <source>Thread {0} runtime calls</source>
        <translation>线程 {0} 运行时调用</translation>
    </message>
    <message>
        <source>Time between the step&apos;s first and last kernel with neither computing nor communication. Copies and event waits count as free.</source>
        <translation>该迭代首末 Kernel 之间既无计算也无通信的时间。拷贝和事件等待计为空闲。</translation>
    </message>
    <message>
        <source>Time by name</source>
        <translation>按名称统计耗时</translation>
    </message>
    <message>
        <source>Time in AI CPU kernels while nothing else ran. Reported from 2% of the steps&apos; time.</source>
        <translation>没有其他 Kernel 运行时的 AI CPU Kernel 时间。达到迭代时间的 2% 时报告。</translation>
    </message>
    <message>
        <source>Time in Cast and TransData kernels while nothing else ran. Reported from 3% of the steps&apos; time.</source>
        <translation>没有其他 Kernel 运行时的 Cast 和 TransData Kernel 时间。达到迭代时间的 3% 时报告。</translation>
    </message>
    <message>
        <source>Time in PyTorch&apos;s copy kernels and cuDNN&apos;s layout kernels while nothing else ran. Reported from 3% of the steps&apos; time.</source>
        <translation>没有其他 Kernel 运行时，PyTorch 拷贝 Kernel 和 cuDNN 布局 Kernel 的时间。达到迭代时间的 3% 时报告。</translation>
    </message>
    <message>
        <source>Time in step {step}</source>
        <translation>迭代 {step} 中的耗时</translation>
    </message>
    <message>
        <source>Time in the whole capture</source>
        <translation>全部采集数据中的耗时</translation>
    </message>
    <message>
        <source>Time in which at least one collective ran.</source>
        <translation>至少有一个集合通信在运行的时间。</translation>
    </message>
    <message>
        <source>Timeline</source>
        <translation>时间线</translation>
    </message>
    <message>
        <source>Times are clipped to the range</source>
        <translation>耗时仅计范围内的部分</translation>
    </message>
    <message>
        <source>Times count from the start of each capture. A dash stands for what is unknown.</source>
        <translation>时间从各份采集数据的起点算起。短横线表示未知。</translation>
    </message>
    <message>
        <source>Times late</source>
        <translation>迟到次数</translation>
    </message>
    <message>
        <source>Times were measured before the edits</source>
        <translation>耗时测于编辑之前</translation>
    </message>
    <message>
        <source>To rank</source>
        <translation>目的 Rank</translation>
    </message>
    <message>
        <source>To {0}</source>
        <translation>到 {0}</translation>
    </message>
    <message>
        <source>Too short to fill the chip</source>
        <translation>过短，无法占满芯片</translation>
    </message>
    <message>
        <source>Total</source>
        <translation>总计</translation>
    </message>
    <message>
        <source>Total allocated (bytes)</source>
        <translation>已分配总量 (字节)</translation>
    </message>
    <message>
        <source>Total delay</source>
        <translation>总延迟</translation>
    </message>
    <message>
        <source>Total reserved (bytes)</source>
        <translation>预留总量 (字节)</translation>
    </message>
    <message>
        <source>Total: {0}</source>
        <translation>总计：{0}</translation>
    </message>
    <message>
        <source>Totals</source>
        <translation>合计</translation>
    </message>
    <message>
        <source>Trace</source>
        <translation>Trace</translation>
    </message>
    <message>
        <source>Traces of graph capture</source>
        <translation>图捕获的 trace</translation>
    </message>
    <message>
        <source>Track</source>
        <translation>泳道</translation>
    </message>
    <message>
        <source>Tracks left out, as they repeat others: {0:,}</source>
        <translation>因与其他泳道重复而未计入的泳道：{0:,}</translation>
    </message>
    <message>
        <source>Tracks: {0:,}</source>
        <translation>泳道：{0:,}</translation>
    </message>
    <message>
        <source>Transfer</source>
        <translation>传输</translation>
    </message>
    <message>
        <source>Transit</source>
        <translation>传输</translation>
    </message>
    <message>
        <source>Transit (vendor)</source>
        <translation>传输（厂商）</translation>
    </message>
    <message>
        <source>Treat as…</source>
        <translation>视为…</translation>
    </message>
    <message>
        <source>Treat every {0} as…</source>
        <translation>将所有 {0} 视为…</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>Type a number in either field, or in both.</source>
        <translation>请在任一栏或两栏中输入数字。</translation>
    </message>
    <message>
        <source>Type a time such as 500ns, 10us or 1.5ms. A bare number is µs.</source>
        <translation>请输入时间，如 500ns、10us 或 1.5ms。不带单位时按 µs 计。</translation>
    </message>
    <message>
        <source>Type and layout conversions</source>
        <translation>类型与布局转换</translation>
    </message>
    <message>
        <source>Type of the new node:</source>
        <translation>新节点的类型：</translation>
    </message>
    <message>
        <source>Type to find a command</source>
        <translation>输入以查找命令</translation>
    </message>
    <message>
        <source>Unconnected</source>
        <translation>未连接</translation>
    </message>
    <message>
        <source>Undeclared</source>
        <translation>未声明</translation>
    </message>
    <message>
        <source>Undo Offsets</source>
        <translation>撤销偏移</translation>
    </message>
    <message>
        <source>Unexpected Error</source>
        <translation>意外错误</translation>
    </message>
    <message>
        <source>Unexpected error: </source>
        <translation>意外错误：</translation>
    </message>
    <message>
        <source>Unfold All</source>
        <translation>全部展开</translation>
    </message>
    <message>
        <source>Unknown</source>
        <translation>未知</translation>
    </message>
    <message>
        <source>Unknown device</source>
        <translation>未知设备</translation>
    </message>
    <message>
        <source>Unnamed</source>
        <translation>未命名</translation>
    </message>
    <message>
        <source>Unnamed {0}</source>
        <translation>未命名 {0}</translation>
    </message>
    <message>
        <source>Unpacking</source>
        <translation>正在解压</translation>
    </message>
    <message>
        <source>Unpin (P)</source>
        <translation>取消置顶 (P)</translation>
    </message>
    <message>
        <source>Unpin All Tracks</source>
        <translation>取消全部泳道的置顶</translation>
    </message>
    <message>
        <source>Unreadable</source>
        <translation>无法读取</translation>
    </message>
    <message>
        <source>Until next</source>
        <translation>距下一个</translation>
    </message>
    <message>
        <source>Until then your changes are not saved; File &gt; Save Workspace As keeps them.</source>
        <translation>在此之前您的更改不会保存；可用“文件 &gt; 工作区另存为”保留。</translation>
    </message>
    <message>
        <source>Up to 100 µs of exposed time for each collective under 1 MiB, from 10 a step. Reported from 5% of the steps&apos; time.</source>
        <translation>每次小于 1 MiB 的集合通信最多计 100 µs 未掩盖时间，每个迭代至少 10 次。达到迭代时间的 5% 时报告。</translation>
    </message>
    <message>
        <source>Up to {0:,} kernels per bar</source>
        <translation>每柱最多 {0:,} 个 Kernel</translation>
    </message>
    <message>
        <source>Usual GB/s</source>
        <translation>通常 GB/s</translation>
    </message>
    <message>
        <source>Utilisation: {0} of the compute peak over {1}.</source>
        <translation>利用率：{1} 内为算力峰值的 {0}。</translation>
    </message>
    <message>
        <source>Vector</source>
        <translation>向量</translation>
    </message>
    <message>
        <source>Vendor&apos;s Overlap Analysis</source>
        <translation>厂商的掩盖分析</translation>
    </message>
    <message>
        <source>Vendor&apos;s figures</source>
        <translation>厂商数据</translation>
    </message>
    <message>
        <source>Verdict</source>
        <translation>结论</translation>
    </message>
    <message>
        <source>Wait</source>
        <translation>等待时间</translation>
    </message>
    <message>
        <source>Wait (vendor)</source>
        <translation>等待（厂商）</translation>
    </message>
    <message>
        <source>Waiting for a loaded rank</source>
        <translation>等待已加载的 Rank</translation>
    </message>
    <message>
        <source>Waiting for rank {0} (not loaded)</source>
        <translation>等待 Rank {0}（未加载）</translation>
    </message>
    <message>
        <source>Waiting for the device, and up to 1 ms of catching up after that, took at least half of the gap.</source>
        <translation>等待设备以及随后至多 1 ms 的追赶占用了空隙的至少一半。</translation>
    </message>
    <message>
        <source>Waiting for the last</source>
        <translation>等待最后到达者</translation>
    </message>
    <message>
        <source>Waiting for the other stage</source>
        <translation>等待另一阶段</translation>
    </message>
    <message>
        <source>Waiting on the device</source>
        <translation>设备侧等待</translation>
    </message>
    <message>
        <source>Waits for a peer</source>
        <translation>等待对端</translation>
    </message>
    <message>
        <source>Waits for collectives ({0})</source>
        <translation>等待集合通信（{0}）</translation>
    </message>
    <message>
        <source>Waits {0} for a peer · {1}</source>
        <translation>等待对端 {0} · {1}</translation>
    </message>
    <message>
        <source>Waits {0} for rank {1} · {2}</source>
        <translation>等待 Rank {1} 达 {0} · {2}</translation>
    </message>
    <message>
        <source>Wall</source>
        <translation>实际耗时</translation>
    </message>
    <message>
        <source>Wall time</source>
        <translation>实际耗时</translation>
    </message>
    <message>
        <source>Wall time per step</source>
        <translation>每个迭代的实际耗时</translation>
    </message>
    <message>
        <source>Warning: </source>
        <translation>警告：</translation>
    </message>
    <message>
        <source>Warning: {first}</source>
        <translation>警告：{first}</translation>
    </message>
    <message>
        <source>Warnings</source>
        <translation>警告</translation>
    </message>
    <message>
        <source>What If</source>
        <translation>假设编辑</translation>
    </message>
    <message>
        <source>What changed, or the node that took over its work.</source>
        <translation>更改的内容，或接替其工作的节点。</translation>
    </message>
    <message>
        <source>What differs between its ends since the edits.</source>
        <translation>编辑后其两端的不同之处。</translation>
    </message>
    <message>
        <source>What happened</source>
        <translation>经过</translation>
    </message>
    <message>
        <source>What matrix products, convolutions and attention under 40% of their roofline would save at 60%, while nothing else ran. Guesses and calls under 10 µs are left out. Reported from 5% of the steps&apos; time.</source>
        <translation>不足 Roofline 上限 40% 的矩阵乘、卷积和注意力若达到 60% 可节省的时间，仅计没有其他任务运行的部分。不含推测值和不足 10 µs 的调用。达到迭代总时间的 5% 时报告。</translation>
    </message>
    <message>
        <source>What takes it longer than the other ranks of its stage.</source>
        <translation>它比同阶段其他 Rank 多花时间的地方。</translation>
    </message>
    <message>
        <source>What the figures rest on besides the shapes. Halved: the cube was not busy long enough for the whole count, so the attention is causal.</source>
        <translation>除形状外，这些数值还依据什么。已减半：Cube 的忙碌时间不足以完成全部计算量，因此是因果注意力。</translation>
    </message>
    <message>
        <source>What the framework calls the group, such as tp or dp.</source>
        <translation>框架对该通信组的称呼，例如 tp 或 dp。</translation>
    </message>
    <message>
        <source>What the host did meanwhile</source>
        <translation>其间主机在做什么</translation>
    </message>
    <message>
        <source>What the kernel counts as in every figure.</source>
        <translation>该 Kernel 在各项数据中按什么计。</translation>
    </message>
    <message>
        <source>What to fix first</source>
        <translation>优先解决的问题</translation>
    </message>
    <message>
        <source>What-If Edit</source>
        <translation>假设编辑</translation>
    </message>
    <message>
        <source>What-if</source>
        <translation>假设编辑</translation>
    </message>
    <message>
        <source>What-if graph</source>
        <translation>假设编辑的图</translation>
    </message>
    <message>
        <source>What-if: edited, not the file</source>
        <translation>假设编辑：并非原文件</translation>
    </message>
    <message>
        <source>Where each step&apos;s time went</source>
        <translation>各迭代的时间花在哪里</translation>
    </message>
    <message>
        <source>Whether a serving step reads prompts (prefill), writes tokens (decode) or does both.</source>
        <translation>推理迭代是在处理提示词（Prefill）、生成 token（Decode），还是两者兼有。</translation>
    </message>
    <message>
        <source>Which export of this run is read</source>
        <translation>读取本次运行的哪一份导出</translation>
    </message>
    <message>
        <source>Which limit it would meet first, by its FLOPs per byte.</source>
        <translation>按每字节 FLOPs 判断，它会先达到哪项上限。</translation>
    </message>
    <message>
        <source>Who waited</source>
        <translation>等待方</translation>
    </message>
    <message>
        <source>Who waited for whom</source>
        <translation>谁在等谁</translation>
    </message>
    <message>
        <source>Whole capture</source>
        <translation>全部采集数据</translation>
    </message>
    <message>
        <source>Whole step</source>
        <translation>整个迭代</translation>
    </message>
    <message>
        <source>Why the search found it.</source>
        <translation>搜索匹配到它的原因。</translation>
    </message>
    <message>
        <source>With the chosen node</source>
        <translation>含所选节点</translation>
    </message>
    <message>
        <source>Within</source>
        <translation>所属</translation>
    </message>
    <message>
        <source>Without the modules within it, which have rows of their own. Repeated layers are added up.</source>
        <translation>不含其内部的模块，它们各有自己的行。重复的层合并计算。</translation>
    </message>
    <message>
        <source>Work from before the recording</source>
        <translation>采集开始之前的任务</translation>
    </message>
    <message>
        <source>Work launched before the recording comes last and is not judged: it only shows where each recording began.</source>
        <translation>采集开始前下发的任务列在最后且不作判断：它只反映各次采集从何处开始。</translation>
    </message>
    <message>
        <source>Workspaces</source>
        <translation>工作区</translation>
    </message>
    <message>
        <source>Worst collective</source>
        <translation>最严重的集合通信</translation>
    </message>
    <message>
        <source>Writing</source>
        <translation>正在写入</translation>
    </message>
    <message>
        <source>Writing rows</source>
        <translation>正在写入行</translation>
    </message>
    <message>
        <source>Writing…</source>
        <translation>正在写入…</translation>
    </message>
    <message>
        <source>Zoom In</source>
        <translation>放大</translation>
    </message>
    <message>
        <source>Zoom Out</source>
        <translation>缩小</translation>
    </message>
    <message>
        <source>Zoom to Peak</source>
        <translation>缩放到峰值</translation>
    </message>
    <message>
        <source>Zoom to its longest kernel</source>
        <translation>缩放到其最长的 Kernel</translation>
    </message>
    <message>
        <source>Zoom to kernel</source>
        <translation>缩放到 Kernel</translation>
    </message>
    <message>
        <source>a guess: the largest kernel used {0} cores, at {1} MHz</source>
        <translation>推测：最大的 Kernel 使用了 {0} 个核，频率 {1} MHz</translation>
    </message>
    <message>
        <source>a guess: the {0} has these cores and this clock</source>
        <translation>推测：{0} 具有相同的核数和频率</translation>
    </message>
    <message>
        <source>added</source>
        <translation>新增</translation>
    </message>
    <message>
        <source>added, with no time known: {0:,}</source>
        <translation>新增（耗时未知）：{0:,}</translation>
    </message>
    <message>
        <source>and {0} more</source>
        <translation>另有 {0} 条</translation>
    </message>
    <message>
        <source>another {0} was probably work from before the recording</source>
        <translation>另有 {0} 很可能是采集开始前的任务</translation>
    </message>
    <message>
        <source>at {0}</source>
        <translation>位于 {0}</translation>
    </message>
    <message>
        <source>batch {0:,}</source>
        <translation>batch {0:,}</translation>
    </message>
    <message>
        <source>changed</source>
        <translation>已更改</translation>
    </message>
    <message>
        <source>clock skew {0}</source>
        <translation>时钟偏差 {0}</translation>
    </message>
    <message>
        <source>clocks as recorded</source>
        <translation>时钟保持原样</translation>
    </message>
    <message>
        <source>clocks shifted: {0}</source>
        <translation>时钟已平移：{0}</translation>
    </message>
    <message>
        <source>collectives</source>
        <translation>集合通信</translation>
    </message>
    <message>
        <source>communication</source>
        <translation>通信</translation>
    </message>
    <message>
        <source>compute graph</source>
        <translation>计算图</translation>
    </message>
    <message>
        <source>computes for {0}, and spends {1} in sends and receives</source>
        <translation>计算 {0}，发送与接收耗时 {1}</translation>
    </message>
    <message>
        <source>computes for {0}, and waits {1} for stage {2}</source>
        <translation>计算 {0}，等待阶段 {2} 共 {1}</translation>
    </message>
    <message>
        <source>copy</source>
        <translation>拷贝</translation>
    </message>
    <message>
        <source>counters</source>
        <translation>计数器</translation>
    </message>
    <message>
        <source>damaged: it claims {0:,} from {1} {2:,}, of {3:,}</source>
        <translation>已损坏：声称从 {1} {2:,} 起有 {0:,} 个，而总共只有 {3:,} 个</translation>
    </message>
    <message>
        <source>decode</source>
        <translation>Decode</translation>
    </message>
    <message>
        <source>diagnostic data, which is not decoded</source>
        <translation>诊断数据，未解码</translation>
    </message>
    <message>
        <source>edge into {0}</source>
        <translation>进入 {0} 的边</translation>
    </message>
    <message>
        <source>en</source>
        <translation>zh_CN</translation>
    </message>
    <message>
        <source>execute graph</source>
        <translation>执行图</translation>
    </message>
    <message>
        <source>faster</source>
        <translation>变快</translation>
    </message>
    <message>
        <source>first at {0}</source>
        <translation>首次位于 {0}</translation>
    </message>
    <message>
        <source>freed by</source>
        <translation>释放者</translation>
    </message>
    <message>
        <source>from the capture&apos;s {0} cores at {1} MHz</source>
        <translation>依据采集数据中的 {0} 个核、{1} MHz</translation>
    </message>
    <message>
        <source>from {0} to {1}</source>
        <translation>从 {0} 到 {1}</translation>
    </message>
    <message>
        <source>fused</source>
        <translation>已融合</translation>
    </message>
    <message>
        <source>fused from {0}</source>
        <translation>融合自 {0}</translation>
    </message>
    <message>
        <source>gain at most {0}</source>
        <translation>收益至多 {0}</translation>
    </message>
    <message>
        <source>ge_proto text (*.txt)</source>
        <translation>ge_proto 文本 (*.txt)</translation>
    </message>
    <message>
        <source>ge_proto*.txt, ge_onnx*.pbtxt, *.om, or a dump folder</source>
        <translation>ge_proto*.txt、ge_onnx*.pbtxt、*.om 或 dump 文件夹</translation>
    </message>
    <message>
        <source>generated, not dumped from a real run</source>
        <translation>生成的数据，并非真实运行的 dump</translation>
    </message>
    <message>
        <source>heaviest path stays {0}</source>
        <translation>最耗时路径仍为 {0}</translation>
    </message>
    <message>
        <source>heaviest path {0} → {1} ({2})</source>
        <translation>最耗时路径 {0} → {1}（{2}）</translation>
    </message>
    <message>
        <source>in inferred step {0}</source>
        <translation>推断的迭代 {0}</translation>
    </message>
    <message>
        <source>in {name}</source>
        <translation>在 {name} 内</translation>
    </message>
    <message>
        <source>input {0} of the model</source>
        <translation>模型的输入 {0}</translation>
    </message>
    <message>
        <source>into {0}</source>
        <translation>融合到 {0}</translation>
    </message>
    <message>
        <source>it has no single node of this name and type</source>
        <translation>其中没有唯一一个同名同类型的节点</translation>
    </message>
    <message>
        <source>it is fed constant input {0}, given when the model is loaded</source>
        <translation>它接收常量输入 {0}，在加载模型时给定</translation>
    </message>
    <message>
        <source>it is fed input {0} of {1}, from {2}</source>
        <translation>它接收 {1} 的输入 {0}，来自 {2}</translation>
    </message>
    <message>
        <source>it is fed input {0} of {1}, which is not connected</source>
        <translation>它接收 {1} 的输入 {0}，该输入未连接</translation>
    </message>
    <message>
        <source>it is fed {0}</source>
        <translation>传入的是{0}</translation>
    </message>
    <message>
        <source>its clock could not be aligned</source>
        <translation>其时钟无法对齐</translation>
    </message>
    <message>
        <source>its entry in {0}</source>
        <translation>它在 {0} 中的条目</translation>
    </message>
    <message>
        <source>its entry in {0} is missing or damaged</source>
        <translation>它在 {0} 中的条目缺失或已损坏</translation>
    </message>
    <message>
        <source>its name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>its type</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>keep ComputeGraphBeforeLowering beside this file</source>
        <translation>请把 ComputeGraphBeforeLowering 放在此文件旁</translation>
    </message>
    <message>
        <source>kernels with the same number belong to one compute node</source>
        <translation>编号相同的 Kernel 属于同一个计算节点</translation>
    </message>
    <message>
        <source>launch</source>
        <translation>下发</translation>
    </message>
    <message>
        <source>launch graph</source>
        <translation>下发图</translation>
    </message>
    <message>
        <source>links not drawn</source>
        <translation>未绘制的连线</translation>
    </message>
    <message>
        <source>listed for the {0} in {1}</source>
        <translation>{1} 中列出的 {0} 数据</translation>
    </message>
    <message>
        <source>lost an input</source>
        <translation>失去了输入</translation>
    </message>
    <message>
        <source>memory</source>
        <translation>内存</translation>
    </message>
    <message>
        <source>memory bandwidth</source>
        <translation>内存带宽</translation>
    </message>
    <message>
        <source>memory {0:,.5g} GB/s</source>
        <translation>内存 {0:,.5g} GB/s</translation>
    </message>
    <message>
        <source>mismatch</source>
        <translation>不匹配</translation>
    </message>
    <message>
        <source>new</source>
        <translation>新增</translation>
    </message>
    <message>
        <source>no measured time removed</source>
        <translation>未移除任何实测耗时</translation>
    </message>
    <message>
        <source>no module</source>
        <translation>无模块</translation>
    </message>
    <message>
        <source>no task</source>
        <translation>无任务</translation>
    </message>
    <message>
        <source>noise</source>
        <translation>噪声</translation>
    </message>
    <message>
        <source>none</source>
        <translation>无</translation>
    </message>
    <message>
        <source>not measured</source>
        <translation>未测量</translation>
    </message>
    <message>
        <source>npuscope met a fault of its own. You can go on working.</source>
        <translation>npuscope 自身出现了故障。你可以继续工作。</translation>
    </message>
    <message>
        <source>npuscope report</source>
        <translation>npuscope 报告</translation>
    </message>
    <message>
        <source>npuscope report (synthetic data)</source>
        <translation>npuscope 报告（合成数据）</translation>
    </message>
    <message>
        <source>one kernel</source>
        <translation>同一个 Kernel</translation>
    </message>
    <message>
        <source>only the compute graph has them: {0}</source>
        <translation>只有计算图中才有：{0}</translation>
    </message>
    <message>
        <source>operator type</source>
        <translation>算子类型</translation>
    </message>
    <message>
        <source>origin from {0} to {1}</source>
        <translation>原始范围从 {0} 到 {1}</translation>
    </message>
    <message>
        <source>origin shape {0}</source>
        <translation>原始形状 {0}</translation>
    </message>
    <message>
        <source>other</source>
        <translation>其他</translation>
    </message>
    <message>
        <source>outlier</source>
        <translation>异常值</translation>
    </message>
    <message>
        <source>output {0} is an alias of output {1} of {2}: it reuses that value, with no edge between them</source>
        <translation>输出 {0} 是 {2} 的输出 {1} 的别名：复用该值，两者之间没有边</translation>
    </message>
    <message>
        <source>outside any operator</source>
        <translation>在任何算子之外</translation>
    </message>
    <message>
        <source>p99</source>
        <translation>p99</translation>
    </message>
    <message>
        <source>plumbing</source>
        <translation>辅助</translation>
    </message>
    <message>
        <source>rank {0}</source>
        <translation>Rank {0}</translation>
    </message>
    <message>
        <source>removed</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>runs inside the kernel of {name}</source>
        <translation>在 {name} 的 Kernel 内运行</translation>
    </message>
    <message>
        <source>runs on every execution</source>
        <translation>每次执行都运行</translation>
    </message>
    <message>
        <source>runs once, when the model is loaded</source>
        <translation>仅在加载模型时运行一次</translation>
    </message>
    <message>
        <source>runs once, when the model is unloaded</source>
        <translation>仅在卸载模型时运行一次</translation>
    </message>
    <message>
        <source>same</source>
        <translation>不变</translation>
    </message>
    <message>
        <source>set by you</source>
        <translation>由您设置</translation>
    </message>
    <message>
        <source>shape</source>
        <translation>形状推导</translation>
    </message>
    <message>
        <source>shape, format or type</source>
        <translation>形状、格式或类型</translation>
    </message>
    <message>
        <source>slower</source>
        <translation>变慢</translation>
    </message>
    <message>
        <source>step {0}</source>
        <translation>迭代 {0}</translation>
    </message>
    <message>
        <source>streams</source>
        <translation>流</translation>
    </message>
    <message>
        <source>sync</source>
        <translation>同步</translation>
    </message>
    <message>
        <source>the allocator</source>
        <translation>分配器</translation>
    </message>
    <message>
        <source>the call&apos;s arguments</source>
        <translation>调用参数</translation>
    </message>
    <message>
        <source>the compute graph that this was lowered from; normally only in memory</source>
        <translation>lowering 之前的计算图；通常只在内存中</translation>
    </message>
    <message>
        <source>the demo</source>
        <translation>演示数据</translation>
    </message>
    <message>
        <source>the events</source>
        <translation>event 列表</translation>
    </message>
    <message>
        <source>the folder of external weights; normally only in memory</source>
        <translation>外置权重的文件夹；通常只在内存中</translation>
    </message>
    <message>
        <source>the graph that it belongs to; GE declares this and does not use it</source>
        <translation>它所属的图；GE 声明了此项但未使用</translation>
    </message>
    <message>
        <source>the kernel rules</source>
        <translation>Kernel 规则</translation>
    </message>
    <message>
        <source>the mean of {0:,} steps</source>
        <translation>{0:,} 个迭代的均值</translation>
    </message>
    <message>
        <source>the model&apos;s inputs, outputs and streams</source>
        <translation>模型的输入、输出和流</translation>
    </message>
    <message>
        <source>the name and type of each kernel</source>
        <translation>各 Kernel 的名称和类型</translation>
    </message>
    <message>
        <source>the notifies</source>
        <translation>notify 列表</translation>
    </message>
    <message>
        <source>the picture was not stored</source>
        <translation>图片未能保存</translation>
    </message>
    <message>
        <source>the ports and attributes of each compute node</source>
        <translation>各计算节点的端口和属性</translation>
    </message>
    <message>
        <source>the registry of operator implementations; normally only in memory</source>
        <translation>算子实现的注册表；通常只在内存中</translation>
    </message>
    <message>
        <source>the resource from {0}</source>
        <translation>即来自 {0} 的资源</translation>
    </message>
    <message>
        <source>the rest of the capture</source>
        <translation>采集数据的其余部分</translation>
    </message>
    <message>
        <source>the stage that it runs in; GE declares this and does not use it</source>
        <translation>它运行的阶段；GE 声明了此项但未使用</translation>
    </message>
    <message>
        <source>the stream</source>
        <translation>流</translation>
    </message>
    <message>
        <source>the strings that the other tables refer to</source>
        <translation>其他表引用的字符串</translation>
    </message>
    <message>
        <source>the type of the guarder that releases this kernel&apos;s resource</source>
        <translation>释放此 Kernel 资源的 guarder 的类型</translation>
    </message>
    <message>
        <source>the type of the guarder that releases this value, in an outer graph</source>
        <translation>在外层图中释放此值的 guarder 的类型</translation>
    </message>
    <message>
        <source>the vendor&apos;s figures</source>
        <translation>厂商数据</translation>
    </message>
    <message>
        <source>the vendor&apos;s table</source>
        <translation>厂商表格</translation>
    </message>
    <message>
        <source>the whole capture</source>
        <translation>整份采集数据</translation>
    </message>
    <message>
        <source>tiling</source>
        <translation>Tiling</translation>
    </message>
    <message>
        <source>trace_view.json, msprof*.json, a PyTorch trace</source>
        <translation>trace_view.json、msprof*.json、PyTorch trace</translation>
    </message>
    <message>
        <source>transfer tasks</source>
        <translation>传输任务</translation>
    </message>
    <message>
        <source>unclear</source>
        <translation>不确定</translation>
    </message>
    <message>
        <source>unconnected</source>
        <translation>未连接</translation>
    </message>
    <message>
        <source>unknown</source>
        <translation>未知</translation>
    </message>
    <message>
        <source>unknown: the record is damaged, or from another GE release</source>
        <translation>未知：记录已损坏，或来自其他 GE 版本</translation>
    </message>
    <message>
        <source>unnamed graph</source>
        <translation>未命名的图</translation>
    </message>
    <message>
        <source>when it computed is not recorded</source>
        <translation>未记录计算发生的时刻</translation>
    </message>
    <message>
        <source>whether the value is text</source>
        <translation>该值是否为文本</translation>
    </message>
    <message>
        <source>which is not connected</source>
        <translation>该输入未连接</translation>
    </message>
    <message>
        <source>which outputs a pass replaced by which; normally only in memory</source>
        <translation>pass 把哪些输出替换成了哪些；通常只在内存中</translation>
    </message>
    <message>
        <source>{0:,} entries</source>
        <translation>{0:,} 个条目</translation>
    </message>
    <message>
        <source>{0:,} in all</source>
        <translation>共 {0:,} 处</translation>
    </message>
    <message>
        <source>{0:,} kernels</source>
        <translation>{0:,} 个 Kernel</translation>
    </message>
    <message>
        <source>{0:,} more</source>
        <translation>另有 {0:,} 项</translation>
    </message>
    <message>
        <source>{0:,} slices, {1:,} counter samples, {2:,} flows.</source>
        <translation>{0:,} 个切片，{1:,} 个计数器采样，{2:,} 条连线。</translation>
    </message>
    <message>
        <source>{0:,} slices, {1:,} kernels</source>
        <translation>{0:,} 个切片，{1:,} 个 Kernel</translation>
    </message>
    <message>
        <source>{0:,} small operators</source>
        <translation>{0:,} 个小算子</translation>
    </message>
    <message>
        <source>{0:.0%} of compute time has a FLOP formula.</source>
        <translation>{0:.0%} 的计算时间有 FLOP 公式。</translation>
    </message>
    <message>
        <source>{0} (not recorded)</source>
        <translation>{0}（未记录）</translation>
    </message>
    <message>
        <source>{0} (odd)</source>
        <translation>{0}（异常）</translation>
    </message>
    <message>
        <source>{0} (origin {1})</source>
        <translation>{0}（原始 {1}）</translation>
    </message>
    <message>
        <source>{0} ({1:,} nodes)</source>
        <translation>{0}（{1:,} 个节点）</translation>
    </message>
    <message>
        <source>{0} ({1:.1%}) found no module: {2}.</source>
        <translation>{0}（{1:.1%}）未找到所属模块：{2}。</translation>
    </message>
    <message>
        <source>{0} added, {1} removed, {2} fused, {3} changed.</source>
        <translation>新增 {0} 个，移除 {1} 个，融合 {2} 个，更改 {3} 个。</translation>
    </message>
    <message>
        <source>{0} after the start of the capture
{1} ns on its own clock</source>
        <translation>采集开始后 {0}
原始时钟 {1} ns</translation>
    </message>
    <message>
        <source>{0} appeared in {1}.</source>
        <translation>{0} 出现于 {1}。</translation>
    </message>
    <message>
        <source>{0} computes most: {1} ({2:.1%}), in {3}</source>
        <translation>{0} 计算耗时最多：{1}（{2:.1%}），位于 {3}</translation>
    </message>
    <message>
        <source>{0} computing</source>
        <translation>计算 {0}</translation>
    </message>
    <message>
        <source>{0} contains “{1}”</source>
        <translation>{0} 包含“{1}”</translation>
    </message>
    <message>
        <source>{0} costs most: {1} ({2:.1%}), in {3}</source>
        <translation>{0} 耗时最多：{1}（{2:.1%}），位于 {3}</translation>
    </message>
    <message>
        <source>{0} data type</source>
        <translation>{0} 数据类型</translation>
    </message>
    <message>
        <source>{0} deeper rows: click to unfold</source>
        <translation>还有 {0} 层：点击展开</translation>
    </message>
    <message>
        <source>{0} exposed communication</source>
        <translation>未掩盖通信 {0}</translation>
    </message>
    <message>
        <source>{0} format</source>
        <translation>{0} 格式</translation>
    </message>
    <message>
        <source>{0} hidden</source>
        <translation>已隐藏 {0} 条</translation>
    </message>
    <message>
        <source>{0} idle</source>
        <translation>{0} 空闲</translation>
    </message>
    <message>
        <source>{0} in view</source>
        <translation>视图范围 {0}</translation>
    </message>
    <message>
        <source>{0} in {1:,}</source>
        <translation>{0}，共 {1:,} 个</translation>
    </message>
    <message>
        <source>{0} is already part of {1} in {2}.</source>
        <translation>在 {2} 中，{0} 已是 {1} 的一部分。</translation>
    </message>
    <message>
        <source>{0} is in none of the stages that were read.</source>
        <translation>已读取的阶段中都没有 {0}。</translation>
    </message>
    <message>
        <source>{0} is not in this stage.</source>
        <translation>此阶段没有 {0}。</translation>
    </message>
    <message>
        <source>{0} is only in the other graph.</source>
        <translation>{0} 只存在于另一张图中。</translation>
    </message>
    <message>
        <source>{0} is shared with nodes that stay</source>
        <translation>{0} 与保留的节点共用</translation>
    </message>
    <message>
        <source>{0} is there from the first stage, {1}.</source>
        <translation>{0} 从第一个阶段 {1} 起就存在。</translation>
    </message>
    <message>
        <source>{0} of the gap lies in this step.</source>
        <translation>该空隙有 {0} 位于此迭代内。</translation>
    </message>
    <message>
        <source>{0} of {1:,} ranks, those in the verdict first.</source>
        <translation>{1:,} 个 Rank 中的 {0} 个，优先列出结论涉及的。</translation>
    </message>
    <message>
        <source>{0} of {1}</source>
        <translation>{0} / {1}</translation>
    </message>
    <message>
        <source>{0} shape</source>
        <translation>{0} 形状</translation>
    </message>
    <message>
        <source>{0} to {1} each</source>
        <translation>每层 {0} 至 {1}</translation>
    </message>
    <message>
        <source>{0} vanished in {1}.</source>
        <translation>{0} 消失于 {1}。</translation>
    </message>
    <message>
        <source>{0} was fused into {1} in {2}.</source>
        <translation>{0} 在 {2} 中被融合到 {1}。</translation>
    </message>
    <message>
        <source>{0}, 1 only as a summary</source>
        <translation>{0}，其中 1 个仅有摘要</translation>
    </message>
    <message>
        <source>{0}, for {1}</source>
        <translation>{0}，持续 {1}</translation>
    </message>
    <message>
        <source>{0}, up to {1}</source>
        <translation>{0}，最长 {1}</translation>
    </message>
    <message>
        <source>{0}, {1} only as summaries</source>
        <translation>{0}，其中 {1} 个仅有摘要</translation>
    </message>
    <message>
        <source>{0}: {1} is odd. It computes for {2}.</source>
        <translation>{0}：{1} 异常，其计算耗时 {2}。</translation>
    </message>
    <message>
        <source>{0}: {1}. Drag across the timeline for another range</source>
        <translation>{0}：{1}。在时间线上拖动可选择其他范围</translation>
    </message>
    <message>
        <source>{count:,} calls</source>
        <translation>{count:,} 次调用</translation>
    </message>
    <message>
        <source>{count:,} collectives</source>
        <translation>{count:,} 次集合通信</translation>
    </message>
    <message>
        <source>{count:,} gaps of up to {top}</source>
        <translation>{count:,} 个空隙，最长 {top}</translation>
    </message>
    <message>
        <source>{count:,} graphs</source>
        <translation>{count:,} 张图</translation>
    </message>
    <message>
        <source>{count:,} hidden</source>
        <translation>已隐藏 {count:,} 个</translation>
    </message>
    <message>
        <source>{count:,} kernels</source>
        <translation>{count:,} 个 Kernel</translation>
    </message>
    <message>
        <source>{count:,} nodes</source>
        <translation>{count:,} 个节点</translation>
    </message>
    <message>
        <source>{count} of {total} what-if edits no longer apply. The first: {reason}</source>
        <translation>{total} 项假设编辑中有 {count} 项已不适用。第一项：{reason}</translation>
    </message>
    <message>
        <source>{count} warnings</source>
        <translation>{count} 条警告</translation>
    </message>
    <message>
        <source>{count} warnings: {first}</source>
        <translation>{count} 条警告：{first}</translation>
    </message>
    <message>
        <source>{edge} gives {given}, but the input expects {expected}</source>
        <translation>{edge} 提供 {given}，但输入需要 {expected}</translation>
    </message>
    <message>
        <source>{edge} no longer fits: it gives {given}, and the input expects {expected}.</source>
        <translation>{edge} 不再匹配：输出为 {given}，而输入需要 {expected}。</translation>
    </message>
    <message>
        <source>{file} was made for {name}. Nothing that is open, or at the recorded path, matches it. Where is your copy?</source>
        <translation>{file} 对应的是 {name}。已打开的内容和所记录的路径都与之不匹配。您的副本在哪里？</translation>
    </message>
    <message>
        <source>{form}, older: {when}</source>
        <translation>{form}，较早：{when}</translation>
    </message>
    <message>
        <source>{gain} from {name}, at {share:.0%} of its limit: {shapes}</source>
        <translation>{name} 可节省 {gain}，目前为其上限的 {share:.0%}：{shapes}</translation>
    </message>
    <message>
        <source>{kernels:,} kernels so far</source>
        <translation>目前 {kernels:,} 个 Kernel</translation>
    </message>
    <message>
        <source>{loaded:,} of at least {size:,} ranks loaded</source>
        <translation>已加载 {loaded:,} 个 Rank，总数至少 {size:,} 个</translation>
    </message>
    <message>
        <source>{loaded:,} of {size:,} ranks loaded</source>
        <translation>已加载 {loaded:,}/{size:,} 个 Rank</translation>
    </message>
    <message>
        <source>{matched:,} of {all:,} kernels matched ({percent}%)</source>
        <translation>{all:,} 个 Kernel 中已匹配 {matched:,} 个（{percent}%）</translation>
    </message>
    <message>
        <source>{module} had no kernels of its own, and now they take {after}.</source>
        <translation>{module} 原先没有自身的 Kernel，现在耗时 {after}。</translation>
    </message>
    <message>
        <source>{module} no longer has kernels of its own, which took {before}.</source>
        <translation>{module} 不再有自身的 Kernel，原先耗时 {before}。</translation>
    </message>
    <message>
        <source>{name} (detached)</source>
        <translation>{name}（未挂接）</translation>
    </message>
    <message>
        <source>{name} (synthetic)</source>
        <translation>{name}（合成数据）</translation>
    </message>
    <message>
        <source>{name} and {count} more</source>
        <translation>{name} 及另外 {count} 项</translation>
    </message>
    <message>
        <source>{name} is hidden. The graph&apos;s Show menu brings it back.</source>
        <translation>{name} 已隐藏。可通过图的“显示”菜单恢复。</translation>
    </message>
    <message>
        <source>{name} · Kernels: {count:,} · Median: {median} · Outliers: {outliers:,}</source>
        <translation>{name} · Kernel：{count:,} · 中位数：{median} · 异常值：{outliers:,}</translation>
    </message>
    <message>
        <source>{other} does not match: {file} was made for {name}, which has other content. Where is your copy of that?</source>
        <translation>{other} 不匹配：{file} 对应的是 {name}，两者内容不同。您的副本在哪里？</translation>
    </message>
    <message>
        <source>{side}, before edits</source>
        <translation>{side}，编辑前</translation>
    </message>
    <message>
        <source>{side}, step {step}</source>
        <translation>{side}，迭代 {step}</translation>
    </message>
    <message>
        <source>{side}, whole capture</source>
        <translation>{side}，全部采集数据</translation>
    </message>
    <message>
        <source>{size}, from {origin}.</source>
        <translation>{size}，来自{origin}。</translation>
    </message>
    <message>
        <source>{slices:,} slices · {kernels:,} kernels</source>
        <translation>{slices:,} 个切片 · {kernels:,} 个 Kernel</translation>
    </message>
    <message>
        <source>{stage} · graph {id}</source>
        <translation>{stage} · 图 {id}</translation>
    </message>
    <message>
        <source>{step} against the median: {change}</source>
        <translation>{step} 相对中位迭代：{change}</translation>
    </message>
    <message>
        <source>{step} took {time}, typical of the {count:,} steps.</source>
        <translation>{step} 耗时 {time}，是 {count:,} 个迭代中的典型值。</translation>
    </message>
    <message>
        <source>{step} took {time}, which is an outlier.</source>
        <translation>{step} 耗时 {time}，属于异常值。</translation>
    </message>
    <message>
        <source>{step} took {time}.</source>
        <translation>{step} 耗时 {time}。</translation>
    </message>
    <message>
        <source>{text}; other nodes share it: {count:,}</source>
        <translation>{text}；另有 {count:,} 个节点共用</translation>
    </message>
    <message>
        <source>{time} (clock skew)</source>
        <translation>{time}（时钟偏差）</translation>
    </message>
    <message>
        <source>{time} earlier</source>
        <translation>早 {time}</translation>
    </message>
    <message>
        <source>{time} in 1 kernel</source>
        <translation>1 个 Kernel，共 {time}</translation>
    </message>
    <message>
        <source>{time} in 1 slice</source>
        <translation>1 个切片，共 {time}</translation>
    </message>
    <message>
        <source>{time} in {count:,} kernels</source>
        <translation>{count:,} 个 Kernel，共 {time}</translation>
    </message>
    <message>
        <source>{time} in {count:,} slices</source>
        <translation>{count:,} 个切片，共 {time}</translation>
    </message>
    <message>
        <source>{time} in {count:,} × {name}</source>
        <translation>{count:,} × {name}，共 {time}</translation>
    </message>
    <message>
        <source>{time} of kernels at {low:.0f} MHz</source>
        <translation>Kernel 在 {low:.0f} MHz 下运行 {time}</translation>
    </message>
    <message>
        <source>{title} (log scale)</source>
        <translation>{title}（对数刻度）</translation>
    </message>
    <message>
        <source>{title} (square-root scale)</source>
        <translation>{title}（平方根刻度）</translation>
    </message>
    <message>
        <source>{waiter} waits {wait} a step for rank {rank}, whose capture is not here. Most of that is in the first collective, so rank {rank} may only have started profiling later.</source>
        <translation>{waiter} 每个迭代等待 Rank {rank} 达 {wait}，这里没有后者的采集数据。其中大部分在第一次集合通信中，因此 Rank {rank} 可能只是较晚开始采集。</translation>
    </message>
    <message>
        <source>{waiter} waits {wait} a step for rank {rank}, whose capture is not here. Rank {rank} may itself have been waiting.</source>
        <translation>{waiter} 每个迭代等待 Rank {rank} 达 {wait}，这里没有后者的采集数据。Rank {rank} 自己也可能在等待。</translation>
    </message>
    <message>
        <source>× median</source>
        <translation>× 中位数</translation>
    </message>
    <message>
        <source>“{0}” cannot be read. {1}</source>
        <translation>无法识别“{0}”。{1}</translation>
    </message>
    <message>
        <source>… and more</source>
        <translation>……以及更多</translation>
    </message>
    <message>
        <source>… and {count:,} more</source>
        <translation>……另有 {count:,} 项</translation>
    </message>
    <message>
        <source>… and {count:,} more characters: use Copy All</source>
        <translation>…还有 {count:,} 个字符：请使用“全部复制”</translation>
    </message>
    <message>
        <source>… and {count:,} more: double-click their owners</source>
        <translation>…还有 {count:,} 个：请双击其所属节点</translation>
    </message>
    <message>
        <source>… and {count:,} more: use Copy All</source>
        <translation>…还有 {count:,} 项：请使用“全部复制”</translation>
    </message>
</context>
<context>
    <name>remarks</name>
    <message>
        <source>, and open the folder that also holds memory_record.csv</source>
        <translation>，并打开同时含有 memory_record.csv 的文件夹</translation>
    </message>
    <message>
        <source>A block of the executor log is cut short</source>
        <translation>执行器日志中有一个块不完整</translation>
    </message>
    <message>
        <source>A ge_onnx dump has no graph attributes or execute tables, and does not say which node owns a subgraph. For those, dump with DUMP_GRAPH_FORMAT=ge_proto</source>
        <translation>ge_onnx dump 没有图属性和执行表，也不记录子图属于哪个节点。如需这些信息，请用 DUMP_GRAPH_FORMAT=ge_proto 重新 dump</translation>
    </message>
    <message>
        <source>A launch graph holds the first {0} kernels, so later ones were left out</source>
        <translation>下发图只容纳前 {0} 个 Kernel，其后的已略过</translation>
    </message>
    <message>
        <source>A memory table with more than {0} curves was left out</source>
        <translation>已略过一张曲线超过 {0} 条的内存表</translation>
    </message>
    <message>
        <source>A side file was left out: {0}</source>
        <translation>已略过附属文件：{0}</translation>
    </message>
    <message>
        <source>A side file was left out: {0} cannot be read ({1}). Check that it exists and that you may read it.</source>
        <translation>已略过附属文件：无法读取 {0}（{1}）。请检查文件是否存在、是否有读权限。</translation>
    </message>
    <message>
        <source>A spreadsheet has rounded the start times away (as in 1.69512E+15). Durations are still right; for a timeline, open the file that the profiler wrote</source>
        <translation>电子表格软件已将开始时间舍入（如 1.69512E+15）。耗时仍然正确；如需时间线，请打开 profiler 生成的原文件</translation>
    </message>
    <message>
        <source>A spreadsheet has rounded the times in {0} away, so they were left out. Use the file that the profiler wrote</source>
        <translation>电子表格软件已将 {0} 中的时间舍入，因此已略过。请使用 profiler 生成的原文件</translation>
    </message>
    <message>
        <source>A step belongs to a profile. Give the profile too.</source>
        <translation>迭代属于性能数据。请同时给出性能数据。</translation>
    </message>
    <message>
        <source>A temporary file in the cache folder was cut short. Try again.</source>
        <translation>缓存文件夹中的临时文件不完整。请重试。</translation>
    </message>
    <message>
        <source>Allocations have no marks in the timeline, as their times or devices are implausible</source>
        <translation>内存分配的时间或设备不合理，因此未在时间线上标出</translation>
    </message>
    <message>
        <source>Allocations with no time have no mark in the timeline</source>
        <translation>没有时间的内存分配未在时间线上标出</translation>
    </message>
    <message>
        <source>An event nests more than {0} levels deep, which is the limit. Check that the file is a trace.</source>
        <translation>有事件嵌套超过上限 {0} 层。请确认该文件是 trace。</translation>
    </message>
    <message>
        <source>An executor log holds host time only. For kernels, put it in the folder of the run&apos;s profile, and open that</source>
        <translation>执行器日志只含主机耗时。如需 Kernel，请把它放入该次运行的性能数据文件夹，再打开该文件夹</translation>
    </message>
    <message>
        <source>Archives were not searched: {0}. Open each by its own path.</source>
        <translation>未搜索压缩包：{0}。请按各自的路径打开。</translation>
    </message>
    <message>
        <source>Backslashes that were not escaped were taken literally</source>
        <translation>未转义的反斜杠已按字面处理</translation>
    </message>
    <message>
        <source>Bytes that are not UTF-8 are shown as �</source>
        <translation>不属于 UTF-8 的字节显示为 �</translation>
    </message>
    <message>
        <source>Bytes that are not {0} are shown as �</source>
        <translation>不属于 {0} 的字节显示为 �</translation>
    </message>
    <message>
        <source>Cells of side files that are not usable numbers were taken as missing</source>
        <translation>附属文件中不是有效数字的单元格已按缺失处理</translation>
    </message>
    <message>
        <source>Cells of the column {0} that hold no number are left empty</source>
        <translation>{0} 列中不含数字的单元格已留空</translation>
    </message>
    <message>
        <source>Changes to {0} that wait in its -wal file were not read</source>
        <translation>未读取 {0} 尚在 -wal 文件中的更改</translation>
    </message>
    <message>
        <source>Chip of each device</source>
        <translation>各设备的芯片</translation>
    </message>
    <message>
        <source>Choose one with {0}, or</source>
        <translation>请用 {0} 选择一个，或</translation>
    </message>
    <message>
        <source>Compile the model again with DUMP_GE_GRAPH=2, and open the dump.</source>
        <translation>请设置 DUMP_GE_GRAPH=2 重新编译模型，再打开 dump。</translation>
    </message>
    <message>
        <source>Convert it with Perfetto&apos;s `traceconv json FILE trace.json`, and open the result.</source>
        <translation>请用 Perfetto 的 `traceconv json FILE trace.json` 转换后再打开。</translation>
    </message>
    <message>
        <source>Copy it again from the machine that recorded it, or export it again.</source>
        <translation>请从采集它的机器重新拷贝，或重新导出。</translation>
    </message>
    <message>
        <source>Counter samples without a finite value and time were skipped</source>
        <translation>已跳过数值或时间无效的计数器采样</translation>
    </message>
    <message>
        <source>Counter values that are not numbers were skipped</source>
        <translation>已跳过不是数字的计数器值</translation>
    </message>
    <message>
        <source>Damaged lines of the executor log were skipped</source>
        <translation>已跳过执行器日志中损坏的行</translation>
    </message>
    <message>
        <source>Damaged parts of the exported kernel table were skipped</source>
        <translation>已跳过导出的 Kernel 表中损坏的部分</translation>
    </message>
    <message>
        <source>Damaged stretches of the trace were skipped</source>
        <translation>已跳过 trace 中损坏的片段</translation>
    </message>
    <message>
        <source>Data after the end of the gzip stream was ignored</source>
        <translation>已忽略 gzip 流结束之后的数据</translation>
    </message>
    <message>
        <source>Details of tasks with no row in TASK are not shown</source>
        <translation>在 TASK 中没有记录的任务不显示详情</translation>
    </message>
    <message>
        <source>Edges from unknown nodes or ports were left out</source>
        <translation>已略过来自未知节点或端口的边</translation>
    </message>
    <message>
        <source>End events with no begin were skipped</source>
        <translation>已跳过没有开始的结束事件</translation>
    </message>
    <message>
        <source>End records without a Start were skipped</source>
        <translation>已跳过没有 Start 的 End 记录</translation>
    </message>
    <message>
        <source>Entries of ComputeNodeInfo are damaged or from another GE release, so only their name and type are shown</source>
        <translation>ComputeNodeInfo 的条目已损坏或来自其他 GE 版本，因此只显示名称和类型</translation>
    </message>
    <message>
        <source>Entries of an unknown shape were skipped in side files</source>
        <translation>已跳过附属文件中结构未知的条目</translation>
    </message>
    <message>
        <source>Events of phase {0}, which is not supported, were skipped</source>
        <translation>已跳过类型（ph）为 {0} 的事件，暂不支持该类型</translation>
    </message>
    <message>
        <source>Events whose thread the cache does not list are shown in an unknown process</source>
        <translation>线程未列在缓存中的事件显示在未知进程下</translation>
    </message>
    <message>
        <source>Events with an impossible time were skipped</source>
        <translation>已跳过时间不合理的事件</translation>
    </message>
    <message>
        <source>Events with no end are shown at zero length</source>
        <translation>没有结束的事件按零时长显示</translation>
    </message>
    <message>
        <source>Events without a usable time were skipped</source>
        <translation>已跳过没有有效时间的事件</translation>
    </message>
    <message>
        <source>Events without a valid phase were skipped</source>
        <translation>已跳过没有有效类型（ph）的事件</translation>
    </message>
    <message>
        <source>Export {0} of {1} was read; 1 is the newest. To switch, use the list in the window&apos;s top bar, or --export N.</source>
        <translation>读取的是 {1} 次导出中的第 {0} 次，第 1 次为最新。可用窗口顶栏的列表或 --export N 切换。</translation>
    </message>
    <message>
        <source>Facts of {0} are cut at {1} characters</source>
        <translation>{0} 的信息已截断到 {1} 个字符</translation>
    </message>
    <message>
        <source>Fetch the file with `git lfs pull`.</source>
        <translation>请用 `git lfs pull` 获取该文件。</translation>
    </message>
    <message>
        <source>Fields that ge_proto does not have were left out ({} in all).</source>
        <translation>已略过 ge_proto 中没有的字段（共 {} 个）。</translation>
    </message>
    <message>
        <source>Files that hold events were left out, because the main export was read in place of {0}. {1}</source>
        <translation>已略过部分含有事件的文件，因为读取的是主导出，而非 {0}。{1}</translation>
    </message>
    <message>
        <source>Flows with no slice at one end are not shown</source>
        <translation>一端没有切片的连线不予显示</translation>
    </message>
    <message>
        <source>For npuscope, record with torch.profiler and open its trace.</source>
        <translation>如需使用 npuscope，请用 torch.profiler 采集并打开其 trace。</translation>
    </message>
    <message>
        <source>Further models repeat subgraphs, which are shown once</source>
        <translation>其他模型中重复的子图只显示一次</translation>
    </message>
    <message>
        <source>Fused kernels could not be traced through the last stage. {0}</source>
        <translation>无法经由最后一个阶段追溯融合 Kernel。{0}</translation>
    </message>
    <message>
        <source>Fused kernels could not be traced through {0}: {1}</source>
        <translation>无法经由 {0} 追溯融合 Kernel：{1}</translation>
    </message>
    <message>
        <source>Graph inputs and outputs that name no node were left out ({} in all).</source>
        <translation>已略过未指向任何节点的图输入和输出（共 {} 个）。</translation>
    </message>
    <message>
        <source>Graphs have a cycle, so their nodes have no running order</source>
        <translation>图中有环，因此其节点没有执行顺序</translation>
    </message>
    <message>
        <source>Have rocprofv3 or `rocpd convert` write `--output-format pftrace`, and convert that with Perfetto&apos;s `traceconv json`. That gives only a timeline: for kernels and steps, record with torch.profiler.</source>
        <translation>请让 rocprofv3 或 `rocpd convert` 以 `--output-format pftrace` 输出，再用 Perfetto 的 `traceconv json` 转换。这样只有时间线：如需 Kernel 和迭代，请用 torch.profiler 采集。</translation>
    </message>
    <message>
        <source>Host time is from {0}: {1} of {2} match</source>
        <translation>主机耗时来自 {0}：{2} 个中匹配 {1} 个</translation>
    </message>
    <message>
        <source>Host time is that of launch calls only: no other call names its node</source>
        <translation>主机耗时仅含下发调用：其他调用都未注明所属节点</translation>
    </message>
    <message>
        <source>Insight had not finished building this cache, so events may be missing. Let it finish and copy the file again, or open the trace that it was made from</source>
        <translation>Insight 尚未建完此缓存，事件可能缺失。请等它完成后重新拷贝，或打开生成它的 trace</translation>
    </message>
    <message>
        <source>Insight&apos;s cache lacks the table {0}, so it may be half built</source>
        <translation>Insight 的缓存缺少表 {0}，可能尚未建完</translation>
    </message>
    <message>
        <source>Kernels have no PMU values of their own. Record with aic_metrics set (msprof: --aic-metrics, with --aic-mode=task-based).</source>
        <translation>Kernel 没有各自的 PMU 数据。请设置 aic_metrics 后采集（msprof：--aic-metrics，配合 --aic-mode=task-based）。</translation>
    </message>
    <message>
        <source>Kernels have no op type, as at Level0. For types and shapes, record with profiler_level=Level1 or higher (msprof: --task-time=l1).</source>
        <translation>Kernel 没有算子类型，Level0 即是如此。如需类型和形状，请用 profiler_level=Level1 或更高级别采集（msprof：--task-time=l1）。</translation>
    </message>
    <message>
        <source>Kernels of no model</source>
        <translation>不属于任何模型的 Kernel</translation>
    </message>
    <message>
        <source>Kernels of the trace have no row in the kernel table, and so are not in its totals</source>
        <translation>trace 中有 Kernel 不在 Kernel 表里，因此未计入其合计</translation>
    </message>
    <message>
        <source>Kernels refer to a missing or damaged entry of ComputeNodeInfo, and are grouped by their names</source>
        <translation>有 Kernel 引用的 ComputeNodeInfo 条目缺失或损坏，已按名称分组</translation>
    </message>
    <message>
        <source>Kernels run past later kernels of their own stream, so their durations are implausible. They are kept, and count in every figure</source>
        <translation>有 Kernel 的结束时间越过了同一条流上后续的 Kernel，耗时不合理。它们仍被保留，并计入各项数据</translation>
    </message>
    <message>
        <source>Kernels start up to {0} before their launches, so the device&apos;s clock is behind the host&apos;s. The causes of idle gaps allow for that skew.</source>
        <translation>Kernel 的开始时间比下发最多早 {0}，说明设备时钟落后于主机。判断空闲空隙的原因时已考虑此偏差。</translation>
    </message>
    <message>
        <source>Kernels with no row in TASK have no time to show</source>
        <translation>在 TASK 中没有记录的 Kernel 没有时间可显示</translation>
    </message>
    <message>
        <source>Launch order of step {0}</source>
        <translation>迭代 {0} 的下发顺序</translation>
    </message>
    <message>
        <source>Leave the stage out.</source>
        <translation>请不要指定阶段。</translation>
    </message>
    <message>
        <source>Lines of the executor log that are not records were skipped</source>
        <translation>已跳过执行器日志中不是记录的行</translation>
    </message>
    <message>
        <source>Lists that mix kinds of value were emptied ({} in all).</source>
        <translation>混有不同类型值的列表已清空（共 {} 个）。</translation>
    </message>
    <message>
        <source>Memory events without an address are in the curves, and not among the allocations. Record with a later PyTorch.</source>
        <translation>没有地址的内存事件计入曲线，但不在分配列表中。请用更新的 PyTorch 采集。</translation>
    </message>
    <message>
        <source>Memory records name NPU {0}, where nothing ran. They are shown on NPU {1}</source>
        <translation>内存记录指向 NPU {0}，但其上没有任务运行。这些记录显示在 NPU {1} 上</translation>
    </message>
    <message>
        <source>Memory records with no time were skipped</source>
        <translation>已跳过没有时间的内存记录</translation>
    </message>
    <message>
        <source>Merged traces were left out, because the ranks&apos; own traces are there</source>
        <translation>已有各 Rank 自己的 trace，因此略过了合并的 trace</translation>
    </message>
    <message>
        <source>More than {0} slices are open at once on the track {1}, which is the limit. Check that the trace ends the slices that it begins.</source>
        <translation>泳道 {1} 上同时未结束的切片超过上限 {0} 个。请检查 trace 中开始的切片是否都有结束。</translation>
    </message>
    <message>
        <source>Names that STRING_IDS lacks are left blank</source>
        <translation>STRING_IDS 中缺少的名称已留空</translation>
    </message>
    <message>
        <source>No kernel is named after a node of this graph. Choose the last stage of the dump that was made in the profiled run</source>
        <translation>没有 Kernel 以此图的节点命名。请选择采集那次运行所生成 dump 的最后一个阶段</translation>
    </message>
    <message>
        <source>No kernel matches your rule with {0}</source>
        <translation>没有 Kernel 匹配你的规则（{0}）</translation>
    </message>
    <message>
        <source>No profile was linked: {0}</source>
        <translation>未关联性能数据：{0}</translation>
    </message>
    <message>
        <source>No steps are marked. Record with a schedule, and call the profiler&apos;s step().</source>
        <translation>没有迭代打点。请配置 schedule 采集，并调用 profiler 的 step()。</translation>
    </message>
    <message>
        <source>Nodes of graphs inside attributes were left out ({} in all).</source>
        <translation>已略过属性内的图的节点（共 {} 个）。</translation>
    </message>
    <message>
        <source>Nodes of one graph share a name; edges start at the first</source>
        <translation>同一张图中有节点重名；边从第一个引出</translation>
    </message>
    <message>
        <source>Nodes were renamed, to tell them apart ({} in all).</source>
        <translation>为便于区分，已重命名节点（共 {} 个）。</translation>
    </message>
    <message>
        <source>One of the first kernels started {0} after its launch. The device was probably busy with work from before the recording, so the first step&apos;s wall time and idle time are too long. Record several steps, and judge the later ones</source>
        <translation>最初的某个 Kernel 在下发 {0} 后才开始。设备很可能在处理采集开始之前的任务，因此第一个迭代的实际耗时和空闲时间偏长。请采集多个迭代，以靠后的为准</translation>
    </message>
    <message>
        <source>Only the first {0} facts of {1} are shown</source>
        <translation>只显示 {1} 的前 {0} 条信息</translation>
    </message>
    <message>
        <source>Open a profiler&apos;s output folder, {0} or {1}, or a .zip or .tar.gz of these.</source>
        <translation>请打开 profiler 的输出文件夹、{0} 或 {1}，也可以是它们的 .zip 或 .tar.gz。</translation>
    </message>
    <message>
        <source>Open the CSV file that the profiler wrote, or save the sheet as CSV.</source>
        <translation>请打开 profiler 生成的 CSV 文件，或将表格另存为 CSV。</translation>
    </message>
    <message>
        <source>Open the database beside it.</source>
        <translation>请打开它旁边的数据库。</translation>
    </message>
    <message>
        <source>Operators have no call stacks. Record with with_stack=True.</source>
        <translation>算子没有调用栈。请用 with_stack=True 采集。</translation>
    </message>
    <message>
        <source>Operators have no input shapes. Record with record_shapes=True.</source>
        <translation>算子没有输入形状。请用 record_shapes=True 采集。</translation>
    </message>
    <message>
        <source>Put the ComputeGraphBeforeLowering dump beside this one</source>
        <translation>请把 ComputeGraphBeforeLowering 的 dump 放在此文件旁</translation>
    </message>
    <message>
        <source>Quotes that were not escaped were taken as part of the text</source>
        <translation>未转义的引号已按文本处理</translation>
    </message>
    <message>
        <source>Rank of each device</source>
        <translation>各设备的 Rank</translation>
    </message>
    <message>
        <source>Records that the executor log announces are missing</source>
        <translation>执行器日志声明的部分记录缺失</translation>
    </message>
    <message>
        <source>Rows of the kernel table have no slice in the trace; check that both files are whole and from the same run</source>
        <translation>Kernel 表中有些行在 trace 里没有对应切片；请检查两个文件是否完整、是否来自同一次运行</translation>
    </message>
    <message>
        <source>Rows whose cells do not line up with the header were skipped</source>
        <translation>已跳过单元格与表头对不齐的行</translation>
    </message>
    <message>
        <source>Rows without a rank were skipped</source>
        <translation>已跳过没有 Rank 的行</translation>
    </message>
    <message>
        <source>Rows without a readable start and duration were skipped</source>
        <translation>已跳过开始时间或耗时无法读取的行</translation>
    </message>
    <message>
        <source>Slices are missing from the export that ends with {0}. Copy all of its files.</source>
        <translation>以 {0} 结尾的导出缺少分片。请拷贝它的全部文件。</translation>
    </message>
    <message>
        <source>Slices start more than a day away from the rest, so their times are probably wrong. They are kept, but the view opens without them</source>
        <translation>有切片的开始时间与其余相差一天以上，时间很可能有误。它们仍被保留，但初始视图不包含它们</translation>
    </message>
    <message>
        <source>Slices that never end run to the end of the trace, marked as unfinished</source>
        <translation>没有结束的切片延续到 trace 末尾，并标为未完成</translation>
    </message>
    <message>
        <source>Slices with a negative duration are shown at zero length</source>
        <translation>耗时为负的切片按零时长显示</translation>
    </message>
    <message>
        <source>Slices without a usable duration are shown at zero length</source>
        <translation>没有有效耗时的切片按零时长显示</translation>
    </message>
    <message>
        <source>Start records without an End were skipped</source>
        <translation>已跳过没有 End 的 Start 记录</translation>
    </message>
    <message>
        <source>Steps with an impossible time were skipped</source>
        <translation>已跳过时间不合理的迭代</translation>
    </message>
    <message>
        <source>Subgraphs are owned twice or in a cycle; each is shown once</source>
        <translation>有子图被重复引用或循环引用；每个只显示一次</translation>
    </message>
    <message>
        <source>Subgraphs nested more than {0} deep are shown apart</source>
        <translation>嵌套超过 {0} 层的子图单独显示</translation>
    </message>
    <message>
        <source>Subgraphs share a name; owners take them in order</source>
        <translation>有子图重名；按顺序分配给所属节点</translation>
    </message>
    <message>
        <source>Subgraphs that no node owns are shown apart</source>
        <translation>不属于任何节点的子图单独显示</translation>
    </message>
    <message>
        <source>Subgraphs that nodes name are not in the file</source>
        <translation>节点引用的子图不在文件中</translation>
    </message>
    <message>
        <source>Subgraphs were renamed, to tell them apart ({} in all).</source>
        <translation>为便于区分，已重命名子图（共 {} 个）。</translation>
    </message>
    <message>
        <source>Symbolic shapes (attr_groups) were left out ({} in all).</source>
        <translation>已略过符号形状（attr_groups）（共 {} 个）。</translation>
    </message>
    <message>
        <source>Text that is not UTF-8 was read as {0}, which is a guess. If names look wrong, save the file as UTF-8</source>
        <translation>非 UTF-8 文本已按推测的 {0} 读取。如名称显示有误，请将文件另存为 UTF-8</translation>
    </message>
    <message>
        <source>Text with raw control characters was kept as written</source>
        <translation>含未转义控制字符的文本已原样保留</translation>
    </message>
    <message>
        <source>The Dask cluster failed ({0}). Check that its workers have npuscope and enough memory, then run the command again: it resumes.</source>
        <translation>Dask 集群出错（{0}）。请检查各 worker 是否装有 npuscope、内存是否足够，再重新运行命令，它会接着执行。</translation>
    </message>
    <message>
        <source>The Dask scheduler at {0} does not answer. Check its address, and that it runs.</source>
        <translation>位于 {0} 的 Dask 调度器无响应。请检查地址，以及它是否在运行。</translation>
    </message>
    <message>
        <source>The archive has {0} more such problems.</source>
        <translation>压缩包中还有 {0} 处同类问题。</translation>
    </message>
    <message>
        <source>The attributes of compute nodes are shown as bytes. To name them, keep the ComputeGraphBeforeLowering file of the same dump beside the execute graph</source>
        <translation>计算节点的属性以字节显示。如需名称，请把同一次 dump 的 ComputeGraphBeforeLowering 文件放在执行图旁</translation>
    </message>
    <message>
        <source>The cache folder {0} cannot be written: {1}. Free some space there, or set NPUSCOPE_CACHE to a folder that you may write.</source>
        <translation>无法写入缓存文件夹 {0}：{1}。请释放空间，或将 NPUSCOPE_CACHE 设为可写的文件夹。</translation>
    </message>
    <message>
        <source>The cached index of this capture was removed. Open the capture again.</source>
        <translation>此采集数据的缓存索引已被删除。请重新打开。</translation>
    </message>
    <message>
        <source>The capture has more than {0} tracks, which is the limit. Record fewer threads or counters.</source>
        <translation>采集数据的泳道超过上限 {0} 条。请减少采集的线程或计数器。</translation>
    </message>
    <message>
        <source>The event array is never closed, so the trace may be incomplete</source>
        <translation>事件数组没有闭合，trace 可能不完整</translation>
    </message>
    <message>
        <source>The event at byte {0} of {1} is larger than {2} MB, which is the limit. The file is probably damaged there: export it again.</source>
        <translation>{1} 第 {0} 字节处的事件超过上限 {2} MB。文件很可能在此处损坏，请重新导出。</translation>
    </message>
    <message>
        <source>The events or samples of unknown tables are not shown: {0}</source>
        <translation>未显示未知表中的事件或采样：{0}</translation>
    </message>
    <message>
        <source>The execute graph&apos;s table {0} is not used: {1}. Dump the graph again</source>
        <translation>未使用执行图的表 {0}：{1}。请重新 dump 该图</translation>
    </message>
    <message>
        <source>The file expands more than {0} times, which is the limit. If it really is a trace, unpack it and open the result.</source>
        <translation>文件解压后超过上限 {0} 倍。如果它确实是 trace，请先解压再打开。</translation>
    </message>
    <message>
        <source>The file is truncated or damaged: {0}. Only what comes before is shown</source>
        <translation>文件被截断或已损坏：{0}。只显示此前的部分</translation>
    </message>
    <message>
        <source>The folder {0} holds no profile that npuscope reads.</source>
        <translation>文件夹 {0} 中没有 npuscope 能读取的性能数据。</translation>
    </message>
    <message>
        <source>The folder {0} holds no profile, but it holds archives. Open them themselves, such as {1}.</source>
        <translation>文件夹 {0} 中没有性能数据，但有压缩包。请直接打开它们，例如 {1}。</translation>
    </message>
    <message>
        <source>The folder {0} holds no profile. {1}</source>
        <translation>文件夹 {0} 中没有性能数据。{1}</translation>
    </message>
    <message>
        <source>The folder {0} is empty. {1}</source>
        <translation>文件夹 {0} 是空的。{1}</translation>
    </message>
    <message>
        <source>The gzip stream is cut short, so the trace may be incomplete</source>
        <translation>gzip 流被截断，trace 可能不完整</translation>
    </message>
    <message>
        <source>The gzip stream is damaged; what follows the damage is missing</source>
        <translation>gzip 流已损坏，损坏处之后的内容缺失</translation>
    </message>
    <message>
        <source>The index in {0} is outdated. Open it again.</source>
        <translation>{0} 中的索引已过时。请重新打开。</translation>
    </message>
    <message>
        <source>The index {0} cannot be opened. Try again.</source>
        <translation>无法打开索引 {0}。请重试。</translation>
    </message>
    <message>
        <source>The kernel table lists no collectives, so they are the trace&apos;s</source>
        <translation>Kernel 表中没有集合通信，因此取自 trace</translation>
    </message>
    <message>
        <source>The kernel table was left out: the trace is not from an NPU</source>
        <translation>已略过 Kernel 表：该 trace 并非来自 NPU</translation>
    </message>
    <message>
        <source>The kernel table was left out: {0}</source>
        <translation>已略过 Kernel 表：{0}</translation>
    </message>
    <message>
        <source>The kernels come from the trace alone. For their op types, shapes and PMU columns, open the folder that also holds kernel_details.csv or op_summary.csv</source>
        <translation>Kernel 仅来自 trace。如需算子类型、形状和 PMU 列，请打开同时含有 kernel_details.csv 或 op_summary.csv 的文件夹</translation>
    </message>
    <message>
        <source>The kernels of some launches were not recorded, so their time counts as idle, and a step that lost all of them is not listed. Record again with a warm-up step (schedule(warmup=1)) and fewer active steps</source>
        <translation>部分下发对应的 Kernel 未被记录，其时间被算作空闲，Kernel 全部丢失的迭代不会列出。请加一个预热迭代（schedule(warmup=1)）并减少 active 迭代数，重新采集</translation>
    </message>
    <message>
        <source>The timeline shows only the rows of the kernel table. For operators and launches, open the folder that also holds trace_view.json or the profile database</source>
        <translation>时间线只显示 Kernel 表中的行。如需算子和下发，请打开同时含有 trace_view.json 或性能数据库的文件夹</translation>
    </message>
    <message>
        <source>a Git LFS pointer in place of the real file</source>
        <translation>代替真实文件的 Git LFS 指针</translation>
    </message>
    <message>
        <source>a PDF document</source>
        <translation>PDF 文档</translation>
    </message>
    <message>
        <source>a Perfetto protobuf trace</source>
        <translation>Perfetto protobuf trace</translation>
    </message>
    <message>
        <source>a Python pickle</source>
        <translation>Python pickle 文件</translation>
    </message>
    <message>
        <source>a compressed archive</source>
        <translation>压缩包</translation>
    </message>
    <message>
        <source>a field has the wrong kind of value</source>
        <translation>某个字段的值类型不对</translation>
    </message>
    <message>
        <source>a file of rules</source>
        <translation>规则文件</translation>
    </message>
    <message>
        <source>a kernel table (kernel_details.csv, op_summary*.csv)</source>
        <translation>Kernel 表（kernel_details.csv、op_summary*.csv）</translation>
    </message>
    <message>
        <source>a message ({0}) is not in protobuf&apos;s form</source>
        <translation>消息（{0}）不是 protobuf 格式</translation>
    </message>
    <message>
        <source>a message stands where text belongs</source>
        <translation>应为文本之处出现了消息</translation>
    </message>
    <message>
        <source>a number does not end, at byte {0}</source>
        <translation>第 {0} 字节处的数字没有结束</translation>
    </message>
    <message>
        <source>a number holds a comma</source>
        <translation>数字中含有逗号</translation>
    </message>
    <message>
        <source>a number stands for {0}, at byte {1}</source>
        <translation>第 {1} 字节处应为 {0}，却是数字</translation>
    </message>
    <message>
        <source>a part of a summary</source>
        <translation>摘要的一部分</translation>
    </message>
    <message>
        <source>a partition reaches past the end of the file</source>
        <translation>某个分区超出了文件末尾</translation>
    </message>
    <message>
        <source>a picture</source>
        <translation>图片</translation>
    </message>
    <message>
        <source>a program</source>
        <translation>可执行程序</translation>
    </message>
    <message>
        <source>a rocprof database (rocpd)</source>
        <translation>rocprof 数据库（rocpd）</translation>
    </message>
    <message>
        <source>a rocprof table</source>
        <translation>rocprof 表格</translation>
    </message>
    <message>
        <source>a spreadsheet or another office document</source>
        <translation>电子表格或其他办公文档</translation>
    </message>
    <message>
        <source>a string has an unknown escape</source>
        <translation>字符串中有未知的转义</translation>
    </message>
    <message>
        <source>a summary</source>
        <translation>摘要</translation>
    </message>
    <message>
        <source>a table claims {0} partitions</source>
        <translation>某张表声称有 {0} 个分区</translation>
    </message>
    <message>
        <source>a table of partitions lies outside the file</source>
        <translation>分区表位于文件之外</translation>
    </message>
    <message>
        <source>a table without a kernel name, start and duration</source>
        <translation>没有 Kernel 名称、开始时间和耗时的表格</translation>
    </message>
    <message>
        <source>a tar archive</source>
        <translation>tar 包</translation>
    </message>
    <message>
        <source>a text graph</source>
        <translation>文本格式的图</translation>
    </message>
    <message>
        <source>a trace (trace_view.json, msprof*.json)</source>
        <translation>trace（trace_view.json、msprof*.json）</translation>
    </message>
    <message>
        <source>a zip archive</source>
        <translation>zip 压缩包</translation>
    </message>
    <message>
        <source>an HTML or XML page</source>
        <translation>HTML 或 XML 页面</translation>
    </message>
    <message>
        <source>an Nsight Compute report</source>
        <translation>Nsight Compute 报告</translation>
    </message>
    <message>
        <source>an Nsight Systems SQLite export</source>
        <translation>Nsight Systems 的 SQLite 导出</translation>
    </message>
    <message>
        <source>an Nsight Systems or nvprof database</source>
        <translation>Nsight Systems 或 nvprof 数据库</translation>
    </message>
    <message>
        <source>an Nsight Systems report</source>
        <translation>Nsight Systems 报告</translation>
    </message>
    <message>
        <source>an XPlane profile</source>
        <translation>XPlane 性能数据</translation>
    </message>
    <message>
        <source>binary data</source>
        <translation>二进制数据</translation>
    </message>
    <message>
        <source>The lists that name coded attributes are damaged; codes are shown</source>
        <translation>编码属性的名称列表已损坏，改为显示编码</translation>
    </message>
    <message>
        <source>A cached table is damaged or gone. Run the query again to rebuild it.</source>
        <translation>缓存的表已损坏或丢失。请再次运行查询以重建。</translation>
    </message>
    <message>
        <source>A data edge starts at an output, and a control edge at port -1.</source>
        <translation>数据边始于输出，控制边始于端口 -1。</translation>
    </message>
    <message>
        <source>A graph is needed, not {0}.</source>
        <translation>需要的是图，而不是 {0}。</translation>
    </message>
    <message>
        <source>A group of edits is open. Leave it, then {0}.</source>
        <translation>有一组编辑尚未结束。请先结束，再执行 {0}。</translation>
    </message>
    <message>
        <source>A new node needs a type, such as Identity.</source>
        <translation>新节点需要类型，例如 Identity。</translation>
    </message>
    <message>
        <source>A node cannot have a negative number of ports.</source>
        <translation>节点的端口数不能为负。</translation>
    </message>
    <message>
        <source>A node is needed, not {0}.</source>
        <translation>需要的是节点，而不是 {0}。</translation>
    </message>
    <message>
        <source>A value or a sorted row is larger than {0} MB. Select less, or shorten it with substr().</source>
        <translation>某个值或参与排序的行超过 {0} MB。请少选一些，或用 substr() 截短。</translation>
    </message>
    <message>
        <source>A worker process cannot be started: {0}. Close other programs and try again.</source>
        <translation>无法启动工作进程：{0}。请关闭其他程序后重试。</translation>
    </message>
    <message>
        <source>A worker process was stopped before it finished, perhaps because memory ran out. Close other programs and try again.</source>
        <translation>工作进程未完成就被终止，可能是内存不足。请关闭其他程序后重试。</translation>
    </message>
    <message>
        <source>An attribute of {0} is damaged: {1}. Dump or copy the graph again.</source>
        <translation>{0} 的一个属性已损坏：{1}。请重新 dump 或复制该图。</translation>
    </message>
    <message>
        <source>An edge is needed, not {0}.</source>
        <translation>需要的是边，而不是 {0}。</translation>
    </message>
    <message>
        <source>Choose from {0}.</source>
        <translation>请从 {0} 中选择。</translation>
    </message>
    <message>
        <source>Choose one from 0 to {0}.</source>
        <translation>请在 0 到 {0} 之间选择。</translation>
    </message>
    <message>
        <source>Coded attributes were written out in full ({} in all).</source>
        <translation>已将编码的属性完整写出（共 {} 个）。</translation>
    </message>
    <message>
        <source>Edges from unknown nodes or ports were left out ({} in all).</source>
        <translation>已略过来自未知节点或端口的边（共 {} 条）。</translation>
    </message>
    <message>
        <source>Graph replays have no shapes, because several captured graphs with different shapes fit them</source>
        <translation>图重放没有形状，因为有多个形状不同的已捕获图与之匹配</translation>
    </message>
    <message>
        <source>Graph replays have no shapes, because the capture trace with their kernels is of another batch size</source>
        <translation>图重放没有形状，因为含有这些 Kernel 的图捕获 trace 属于另一个批大小</translation>
    </message>
    <message>
        <source>Graph replays were not paired, because no capture trace holds a graph</source>
        <translation>图重放未配对，因为所有图捕获 trace 中都没有图</translation>
    </message>
    <message>
        <source>Graph replays were not paired: their batch size is {0}, that of {1} is {2}, and its launches name no kernels</source>
        <translation>图重放未配对：其批大小为 {0}，{1} 的批大小为 {2}，且其下发调用不含 Kernel 名称</translation>
    </message>
    <message>
        <source>Graph replays were not paired: their kernel {0} of {1} has another name in {2}</source>
        <translation>图重放未配对：其第 {0} 个 Kernel（共 {1} 个）在 {2} 中的名称不同</translation>
    </message>
    <message>
        <source>Graph replays were not paired: they do not run all the pieces of {0} in order</source>
        <translation>图重放未配对：它们没有按顺序运行 {0} 的全部分段</translation>
    </message>
    <message>
        <source>Graph replays were not paired: they run on several streams, and the launches in {0} name no kernels by which to check the order</source>
        <translation>图重放未配对：它们在多个流上运行，而 {0} 中的下发调用不含可用于核对顺序的 Kernel 名称</translation>
    </message>
    <message>
        <source>Graph replays were not paired: they run {0} kernels, and the closest graph, in {1}, has {2}</source>
        <translation>图重放未配对：它们运行 {0} 个 Kernel，而最接近的图（位于 {1}）有 {2} 个</translation>
    </message>
    <message>
        <source>Graph replays were paired with a capture trace by kernel names and batch size</source>
        <translation>图重放已按 Kernel 名称和批大小与图捕获 trace 配对</translation>
    </message>
    <message>
        <source>Graph replays were paired with a capture trace by kernel names. The batch size is unknown, so it was not compared</source>
        <translation>图重放已按 Kernel 名称与图捕获 trace 配对。批大小未知，因此未作比较</translation>
    </message>
    <message>
        <source>Graph replays were paired with a capture trace by the number of kernels alone, so they have no shapes. The launches name no kernels, and the batch size is unknown</source>
        <translation>图重放仅按 Kernel 数量与图捕获 trace 配对，因此没有形状。下发调用不含 Kernel 名称，批大小也未知</translation>
    </message>
    <message>
        <source>Graph replays were paired with a capture trace by the number of kernels and the batch size. The launches name no kernels, so names were not compared</source>
        <translation>图重放已按 Kernel 数量和批大小与图捕获 trace 配对。下发调用不含 Kernel 名称，因此未比较名称</translation>
    </message>
    <message>
        <source>Graph {0} was removed, or belongs to another model.</source>
        <translation>图 {0} 已被删除，或属于另一个模型。</translation>
    </message>
    <message>
        <source>In a worker process:
{0}</source>
        <translation>在工作进程中：
{0}</translation>
    </message>
    <message>
        <source>Input {0} of {1} is not connected. Rewire it first.</source>
        <translation>{1} 的输入 {0} 未连接。请先重连。</translation>
    </message>
    <message>
        <source>Input {0} of {1} is taken by {2}. Choose a free input.</source>
        <translation>{1} 的输入 {0} 已被 {2} 占用。请选择未占用的输入。</translation>
    </message>
    <message>
        <source>It has none.</source>
        <translation>它没有此类端口。</translation>
    </message>
    <message>
        <source>Node {0} was removed, or belongs to another model.</source>
        <translation>节点 {0} 已被删除，或属于另一个模型。</translation>
    </message>
    <message>
        <source>Of further models, only new subgraphs were saved ({} in all).</source>
        <translation>其余模型（共 {} 个）只保存了新出现的子图。</translation>
    </message>
    <message>
        <source>One workspace opens at a time. Open {0} next.</source>
        <translation>一次只能打开一个工作区。请随后再打开 {0}。</translation>
    </message>
    <message>
        <source>Only one statement can run at a time. Remove the others.</source>
        <translation>一次只能运行一条语句。请删除其余语句。</translation>
    </message>
    <message>
        <source>Remove the subgraphs of {0}</source>
        <translation>删除 {0} 的子图</translation>
    </message>
    <message>
        <source>Replays of batches for which no graph was captured have the shapes of the next larger graph, because the engine pads them</source>
        <translation>没有对应图的批次会被引擎填充，因此其重放采用下一个更大的图的形状</translation>
    </message>
    <message>
        <source>SELECT * FROM {0} lists the tables and their columns.</source>
        <translation>SELECT * FROM {0} 可列出所有表及其列。</translation>
    </message>
    <message>
        <source>Select a node first.</source>
        <translation>请先选择节点。</translation>
    </message>
    <message>
        <source>Subgraphs would be nested more than {0} deep. Choose a graph nearer the root.</source>
        <translation>子图嵌套将超过 {0} 层。请选择更靠近根图的图。</translation>
    </message>
    <message>
        <source>The cached index of this capture is damaged. Open the capture again to rebuild it.</source>
        <translation>此采集数据的缓存索引已损坏。重新打开即可重建。</translation>
    </message>
    <message>
        <source>The cached table {0} may be damaged, and cannot be removed. Close other npuscope windows, then run the query again.</source>
        <translation>缓存的表 {0} 可能已损坏，且无法删除。请关闭其他 npuscope 窗口，然后重新运行查询。</translation>
    </message>
    <message>
        <source>The capture does not say which operators launched its kernels. Record CPU activity too, and open the trace or the database</source>
        <translation>该采集未记录 Kernel 由哪些算子下发。请同时采集 CPU 活动，并打开 trace 或数据库</translation>
    </message>
    <message>
        <source>The capture has no links from forward to backward operators, so they were made from sequence numbers</source>
        <translation>采集数据没有前向算子到反向算子的关联，因此已根据序列号建立</translation>
    </message>
    <message>
        <source>The capture has no step {0}. Its steps: {1}.</source>
        <translation>此采集没有迭代 {0}。它的迭代有：{1}。</translation>
    </message>
    <message>
        <source>The capture trace {0} holds no whole graph</source>
        <translation>图捕获 trace {0} 中没有完整的图</translation>
    </message>
    <message>
        <source>The capture trace {0} was left out: {1}</source>
        <translation>已略过图捕获 trace {0}：{1}</translation>
    </message>
    <message>
        <source>The graph has no node {0}. {1}</source>
        <translation>图中没有节点 {0}。{1}</translation>
    </message>
    <message>
        <source>The graph {0} has no node {1}.</source>
        <translation>图 {0} 中没有节点 {1}。</translation>
    </message>
    <message>
        <source>The host times of {0} are damaged. Summarize it again.</source>
        <translation>{0} 的主机耗时数据已损坏。请重新生成摘要。</translation>
    </message>
    <message>
        <source>The kernels of {0} are damaged. Summarize it again.</source>
        <translation>{0} 的 Kernel 数据已损坏。请重新生成摘要。</translation>
    </message>
    <message>
        <source>The main export was read in place of {0}. {1}</source>
        <translation>读取的是主导出，而非 {0}。{1}</translation>
    </message>
    <message>
        <source>The path {0} is too long for SQLite: it has {1} bytes, and the limit is {2}.</source>
        <translation>路径 {0} 对 SQLite 来说过长：共 {1} 字节，上限为 {2}。</translation>
    </message>
    <message>
        <source>The query failed: {0}.</source>
        <translation>查询失败：{0}。</translation>
    </message>
    <message>
        <source>The query failed: {0}. {1}</source>
        <translation>查询失败：{0}。{1}</translation>
    </message>
    <message>
        <source>The query has a parameter, such as ? or :name. Write its value instead.</source>
        <translation>查询含有 ? 或 :name 之类的参数。请直接写出其值。</translation>
    </message>
    <message>
        <source>The query holds a NUL character. Remove it.</source>
        <translation>查询含有 NUL 字符。请将其删除。</translation>
    </message>
    <message>
        <source>The query is empty. {0}</source>
        <translation>查询为空。{0}</translation>
    </message>
    <message>
        <source>The query or its result holds text that is not UTF-8. Use hex() to see such bytes.</source>
        <translation>查询或其结果含有非 UTF-8 文本。请用 hex() 查看这些字节。</translation>
    </message>
    <message>
        <source>The query ran out of temporary space: {0}. Sort fewer rows, or free some space.</source>
        <translation>查询的临时空间不足：{0}。请减少排序的行数，或释放一些空间。</translation>
    </message>
    <message>
        <source>The ranks come from different recordings, so do not compare them. The newest recording has no trace in place of {0}. Copy the missing traces, or open the files of one recording.</source>
        <translation>各 Rank 来自不同次的采集，请勿相互比较。最新一次采集中没有可替代 {0} 的 trace。请拷贝缺少的 trace，或只打开同一次采集的文件。</translation>
    </message>
    <message>
        <source>The recording ends exactly 30 minutes after its start, which is what the profiler writes when it was not stopped properly. The last events may be missing</source>
        <translation>记录恰好在开始 30 分钟后结束，这是 profiler 未正常停止时写入的值。最后的事件可能缺失</translation>
    </message>
    <message>
        <source>The regular expression was stopped after {0} s. Simplify it: a repeat within a repeat, as in (a+)+, can take for ever.</source>
        <translation>正则表达式运行 {0} 秒后被终止。请简化：像 (a+)+ 这样的嵌套重复可能永远无法结束。</translation>
    </message>
    <message>
        <source>The rows of {0} are not shown, as it lacks {1}</source>
        <translation>{0} 缺少 {1}，因此不显示其中的行</translation>
    </message>
    <message>
        <source>The rules in {0} are not UTF-8. Save them as that.</source>
        <translation>{0} 中的规则不是 UTF-8。请以 UTF-8 保存。</translation>
    </message>
    <message>
        <source>The rules in {0} are wrong: {1}. Each is [[kernel]], with a role ({2}) and a pattern for its name, type or operator.</source>
        <translation>{0} 中的规则有误：{1}。每条 Kernel 规则为一个 [[kernel]]，含 role（{2}）以及名称（name）、类型（type）或算子（operator）的匹配模式。</translation>
    </message>
    <message>
        <source>The rules in {0} cannot be read: {1}.</source>
        <translation>无法读取 {0} 中的规则：{1}。</translation>
    </message>
    <message>
        <source>The search of {0} stopped after {1} unrelated files and folders. Open a folder closer to the capture.</source>
        <translation>搜索 {0} 时遇到 {1} 个无关的文件和文件夹，已停止。请打开更靠近采集数据的文件夹。</translation>
    </message>
    <message>
        <source>The source is damaged or has an unusual layout, so the graph was written anew. Unknown fields, unresolved edges and the types of empty lists were left out.</source>
        <translation>源文件已损坏或布局特殊，因此重新生成了该图。已略过未知字段、无法解析的边和空列表的类型。</translation>
    </message>
    <message>
        <source>The start times are rounded to 10 µs, as a spreadsheet saves them. For exact times, open the file that the profiler wrote</source>
        <translation>开始时间被电子表格软件舍入到了 10 µs。如需精确时间，请打开 profiler 生成的原文件</translation>
    </message>
    <message>
        <source>The step trace was left out: no iteration lies within the capture</source>
        <translation>已略过迭代轨迹：没有迭代落在采集范围内</translation>
    </message>
    <message>
        <source>The steps of {0} span centuries, so some kernel times are damaged. Export the capture again.</source>
        <translation>{0} 的迭代跨越数百年，说明部分 Kernel 时间已损坏。请重新导出采集数据。</translation>
    </message>
    <message>
        <source>The submodels of a flow model are not shown</source>
        <translation>不显示 flow model 的子模型</translation>
    </message>
    <message>
        <source>The table mixes decimal commas and points, so times such as 2,780 and 2.780 were both read as 2.78. If they mean thousands, save it without thousands separators</source>
        <translation>表中混用了小数逗号和小数点，2,780 和 2.780 这样的时间都被读作 2.78。如果它们是千位分隔符，请去掉后重新保存</translation>
    </message>
    <message>
        <source>The table {0} of Insight&apos;s cache is not shown</source>
        <translation>不显示 Insight 缓存中的表 {0}</translation>
    </message>
    <message>
        <source>The table {0} of Insight&apos;s cache lacks columns: {1}</source>
        <translation>Insight 缓存中的表 {0} 缺少列：{1}</translation>
    </message>
    <message>
        <source>The table {0} of Insight&apos;s cache was left out, as it lacks columns: </source>
        <translation>已略过 Insight 缓存中的表 {0}，因为它缺少列：</translation>
    </message>
    <message>
        <source>The tables are read-only, so only a SELECT can run. {0}</source>
        <translation>表是只读的，因此只能运行 SELECT。{0}</translation>
    </message>
    <message>
        <source>The tables are {0}.</source>
        <translation>可用的表有 {0}。</translation>
    </message>
    <message>
        <source>The tasks of static subgraphs are named only in the compute graph. {0}</source>
        <translation>静态子图的任务只在计算图中有名称。{0}</translation>
    </message>
    <message>
        <source>The text export was read, because the database cannot be: {0}</source>
        <translation>数据库无法读取，已改读文本导出：{0}</translation>
    </message>
    <message>
        <source>The trace ends in the middle of an event, which was left out</source>
        <translation>trace 在一个事件中途结束，该事件已略过</translation>
    </message>
    <message>
        <source>The weights, kernels and tasks beside the graph were left out ({} bytes).</source>
        <translation>已略过图之外的权重、Kernel 和任务（{} 字节）。</translation>
    </message>
    <message>
        <source>The workspace cannot be saved: {0}. Remove some markers or edits.</source>
        <translation>无法保存工作区：{0}。请删除一些标记或编辑。</translation>
    </message>
    <message>
        <source>The workspace {0} cannot be read: {1}. Check that you may read it.</source>
        <translation>无法读取工作区 {0}：{1}。请检查读取权限。</translation>
    </message>
    <message>
        <source>The workspace {0} is damaged: {1}. Repair it, or use another copy.</source>
        <translation>工作区 {0} 已损坏：{1}。请修复，或使用其他副本。</translation>
    </message>
    <message>
        <source>The workspace {0} is from a newer npuscope (format {1}; this one reads {2}). Update npuscope to use it.</source>
        <translation>工作区 {0} 来自更新版本的 npuscope（格式 {1}；当前版本读取格式 {2}）。请升级 npuscope 后使用。</translation>
    </message>
    <message>
        <source>The {0} export was read, and not {1}. To switch, use the list in the window&apos;s top bar, or --source {2}.</source>
        <translation>读取的是 {0} 导出，而非 {1}。可用窗口顶栏的列表或 --source {2} 切换。</translation>
    </message>
    <message>
        <source>There are no GPU kernels. Record with ProfilerActivity.CUDA among the activities.</source>
        <translation>没有 GPU Kernel。请在 activities 中加入 ProfilerActivity.CUDA 后采集。</translation>
    </message>
    <message>
        <source>There are no kernels to show</source>
        <translation>没有可显示的 Kernel</translation>
    </message>
    <message>
        <source>There are no memory records. Record with profile_memory=True{0}.</source>
        <translation>没有内存记录。请用 profile_memory=True 采集{0}。</translation>
    </message>
    <message>
        <source>There is a node named {0} already. Choose another name.</source>
        <translation>已有名为 {0} 的节点。请换一个名称。</translation>
    </message>
    <message>
        <source>There is no graph {0}. Check the name.</source>
        <translation>没有名为 {0} 的图。请检查名称。</translation>
    </message>
    <message>
        <source>There is no node {0} in the same graph as {1}. Check the name.</source>
        <translation>{1} 所在的图中没有节点 {0}。请检查名称。</translation>
    </message>
    <message>
        <source>There is not enough memory to index {0}. Close other programs and try again.</source>
        <translation>内存不足，无法为 {0} 建立索引。请关闭其他程序后重试。</translation>
    </message>
    <message>
        <source>There is nothing to {0}.</source>
        <translation>没有可执行 {0} 的编辑。</translation>
    </message>
    <message>
        <source>This execute graph has no tables, so compute nodes are told from the kernels&apos; names, and kernel contexts are empty. The ge_proto dump of ExecuteGraphAfterSplit has them</source>
        <translation>此执行图没有表，计算节点只能从 Kernel 名称推断，Kernel 上下文为空。ExecuteGraphAfterSplit 的 ge_proto dump 含有这些表</translation>
    </message>
    <message>
        <source>This graph is not of this profile: only names that GE gives in every graph match, such as trans_Cast_0</source>
        <translation>此图不属于这份性能数据：匹配的只有 GE 在每个图中都会生成的名称，例如 trans_Cast_0</translation>
    </message>
    <message>
        <source>This graph shows execution order, not data flow: it is derived from the profile. For the graph of a model compiled by GE, run it with DUMP_GE_GRAPH=2 DUMP_GRAPH_FORMAT=ge_proto and open the dump beside the profile</source>
        <translation>此图由性能数据推导而来，表示执行顺序，而非数据流。如需 GE 编译的模型图，请设置 DUMP_GE_GRAPH=2 DUMP_GRAPH_FORMAT=ge_proto 运行，并将 dump 与性能数据一同打开</translation>
    </message>
    <message>
        <source>This is MindStudio Insight&apos;s cache, which keeps only part of a kernel table&apos;s columns. For all of them, open the folder that holds the trace and kernel_details.csv</source>
        <translation>这是 MindStudio Insight 的缓存，只保留了 Kernel 表的部分列。如需全部列，请打开含有 trace 和 kernel_details.csv 的文件夹</translation>
    </message>
    <message>
        <source>This is a plain Chrome trace with no kernels, so the kernel table and the launch graph are empty. For those, record with PyTorch&apos;s profiler or msprof.</source>
        <translation>这是没有 Kernel 的普通 Chrome trace，因此 Kernel 表和下发图为空。如需它们，请用 PyTorch profiler 或 msprof 采集。</translation>
    </message>
    <message>
        <source>This is an exported range. For PMU values, allocations and the vendor&apos;s figures, open the original capture</source>
        <translation>这是导出的一段范围。如需 PMU 数据、内存分配和厂商数据，请打开原始采集数据</translation>
    </message>
    <message>
        <source>This is not a regular expression: {0}. Put \ before a special character to find it as it is.</source>
        <translation>这不是有效的正则表达式：{0}。要按原样查找特殊字符，请在其前面加 \。</translation>
    </message>
    <message>
        <source>This part of the file is damaged: {0}. Dump or copy the graph again.</source>
        <translation>文件的这一部分已损坏：{0}。请重新 dump 或拷贝该图。</translation>
    </message>
    <message>
        <source>This trace does not say which device tasks are kernels, so that was guessed from their names</source>
        <translation>此 trace 未说明哪些设备任务是 Kernel，已根据名称推测</translation>
    </message>
    <message>
        <source>This would close a cycle through {0} and {1}. Choose a node that does not depend on the other.</source>
        <translation>这会形成经过 {0} 和 {1} 的环。请选择不依赖对方的节点。</translation>
    </message>
    <message>
        <source>Timeline files parsing status</source>
        <translation>时间线文件解析状态</translation>
    </message>
    <message>
        <source>Times stored as floating point may be rounded</source>
        <translation>以浮点数存储的时间可能有舍入</translation>
    </message>
    <message>
        <source>To see such a file, open it alone.</source>
        <translation>如需查看此类文件，请单独打开。</translation>
    </message>
    <message>
        <source>Traces of graph capture were left out, because they are not runs</source>
        <translation>图捕获的 trace 不是实际运行，已略过</translation>
    </message>
    <message>
        <source>Unknown columns are not shown: {0}.</source>
        <translation>不显示未知的列：{0}。</translation>
    </message>
    <message>
        <source>Unknown tables are not shown: {0}.</source>
        <translation>不显示未知的表：{0}。</translation>
    </message>
    <message>
        <source>Unpack it with another program, then open the folder.</source>
        <translation>请用其他程序解压，再打开文件夹。</translation>
    </message>
    <message>
        <source>Unpack it, then open the folder.</source>
        <translation>请先解压，再打开文件夹。</translation>
    </message>
    <message>
        <source>Values that are not numbers were taken as missing</source>
        <translation>不是数字的值已按缺失处理</translation>
    </message>
    <message>
        <source>Vendor&apos;s figures that are not usable numbers were taken as missing</source>
        <translation>不是有效数字的厂商数据已按缺失处理</translation>
    </message>
    <message>
        <source>View it in Nsight Compute. {0}</source>
        <translation>请用 Nsight Compute 查看。{0}</translation>
    </message>
    <message>
        <source>View it in XProf, or open the *.trace.json.gz that JAX writes beside it.</source>
        <translation>请在 XProf 中查看，或打开 JAX 在其旁边生成的 *.trace.json.gz。</translation>
    </message>
    <message>
        <source>View its visualize_data.bin in MindStudio Insight. For npuscope, record the whole program with plain `msprof` and open its PROF_* folder.</source>
        <translation>请在 MindStudio Insight 中查看其 visualize_data.bin。如需使用 npuscope，请直接用 `msprof` 采集整个程序，并打开其 PROF_* 文件夹。</translation>
    </message>
    <message>
        <source>View the report in Nsight Systems. {0}</source>
        <translation>请在 Nsight Systems 中查看该报告。{0}</translation>
    </message>
    <message>
        <source>Views and virtual tables are never run, so these are not shown: {0}.</source>
        <translation>视图和虚拟表不会被执行，因此不显示：{0}。</translation>
    </message>
    <message>
        <source>Weight data was left out ({} bytes).</source>
        <translation>已略过权重数据（{} 字节）。</translation>
    </message>
    <message>
        <source>What looks like events after the end of the event array was ignored</source>
        <translation>已忽略事件数组结束之后疑似事件的内容</translation>
    </message>
    <message>
        <source>With no start times, the timeline lays the kernels end to end in the table&apos;s order: starts, waits and idle time mean nothing</source>
        <translation>没有开始时间，时间线按表中顺序把 Kernel 首尾相接：开始时间、等待和空闲时间均无意义</translation>
    </message>
    <message>
        <source>a marker has impossible times</source>
        <translation>某个标记的时间无效</translation>
    </message>
    <message>
        <source>a report</source>
        <translation>报告</translation>
    </message>
    <message>
        <source>a sheet</source>
        <translation>表格</translation>
    </message>
    <message>
        <source>a trace</source>
        <translation>Trace 文件</translation>
    </message>
    <message>
        <source>a track has an impossible height</source>
        <translation>某条泳道的高度无效</translation>
    </message>
    <message>
        <source>a workspace that this npuscope can read</source>
        <translation>当前 npuscope 可读取的工作区</translation>
    </message>
    <message>
        <source>an edit has an impossible port</source>
        <translation>某项编辑的端口无效</translation>
    </message>
    <message>
        <source>an offset is impossible</source>
        <translation>某个偏移量无效</translation>
    </message>
    <message>
        <source>byte {0}</source>
        <translation>第 {0} 字节</translation>
    </message>
    <message>
        <source>byte {0} does not start a field</source>
        <translation>第 {0} 字节不是字段的开头</translation>
    </message>
    <message>
        <source>it ends inside its header</source>
        <translation>文件头不完整</translation>
    </message>
    <message>
        <source>it has more than {0} edits</source>
        <translation>编辑超过 {0} 项</translation>
    </message>
    <message>
        <source>it has more than {0} markers</source>
        <translation>标记超过 {0} 个</translation>
    </message>
    <message>
        <source>it holds no graph</source>
        <translation>其中没有图</translation>
    </message>
    <message>
        <source>it is larger than {0} MB</source>
        <translation>大小超过 {0} MB</translation>
    </message>
    <message>
        <source>it is missing, or holds no bytes</source>
        <translation>文件缺失或为空</translation>
    </message>
    <message>
        <source>it lacks the column {0} or {1}</source>
        <translation>缺少列 {0} 或 {1}</translation>
    </message>
    <message>
        <source>it names another format</source>
        <translation>其声明的是另一种格式</translation>
    </message>
    <message>
        <source>it names no capture and no graph</source>
        <translation>其中未指明采集数据或图</translation>
    </message>
    <message>
        <source>its JSON is cut off or broken at line {0}</source>
        <translation>其 JSON 在第 {0} 行被截断或损坏</translation>
    </message>
    <message>
        <source>its JSON nests too deep</source>
        <translation>其 JSON 嵌套过深</translation>
    </message>
    <message>
        <source>its database (ascend_pytorch_profiler*.db, msprof*.db)</source>
        <translation>其数据库（ascend_pytorch_profiler*.db、msprof*.db）</translation>
    </message>
    <message>
        <source>its header claims to be only {0} bytes long</source>
        <translation>其文件头声称只有 {0} 字节</translation>
    </message>
    <message>
        <source>its nodes are not one to a field</source>
        <translation>其节点并非每个字段一个</translation>
    </message>
    <message>
        <source>its view has impossible times</source>
        <translation>其视图的时间无效</translation>
    </message>
    <message>
        <source>line {0} of {1}</source>
        <translation>{1} 第 {0} 行</translation>
    </message>
    <message>
        <source>plain text</source>
        <translation>纯文本</translation>
    </message>
    <message>
        <source>{0}
The text export cannot stand in: {1}</source>
        <translation>{0}
文本导出也无法替代：{1}</translation>
    </message>
    <message>
        <source>{0} Move the capture to a folder with a shorter path.</source>
        <translation>{0}请将采集数据移到路径更短的文件夹。</translation>
    </message>
    <message>
        <source>{0} Set NPUSCOPE_CACHE to a folder with a shorter path.</source>
        <translation>{0}请将 NPUSCOPE_CACHE 设为路径更短的文件夹。</translation>
    </message>
    <message>
        <source>{0} also holds older traces: {1}. The newest of each rank is used, unless you choose another in the window&apos;s top bar or with {2}.</source>
        <translation>{0} 中还有较早的 trace：{1}。默认使用各 Rank 最新的一份，也可在窗口顶栏或用 {2} 另选。</translation>
    </message>
    <message>
        <source>{0} and {1} are in different graphs. Move one of them first.</source>
        <translation>{0} 和 {1} 位于不同的图中。请先移动其中一个。</translation>
    </message>
    <message>
        <source>{0} cannot be made: {1}.</source>
        <translation>{0} 无法创建：{1}。</translation>
    </message>
    <message>
        <source>{0} cannot be read ({1}). Check that it exists and that you may read it.</source>
        <translation>{0} 无法读取（{1}）。请检查它是否存在、是否有读权限。</translation>
    </message>
    <message>
        <source>{0} cannot be read: {1}.</source>
        <translation>{0} 无法读取：{1}。</translation>
    </message>
    <message>
        <source>{0} cannot be read: {1}. Check its permissions, or open a copy.</source>
        <translation>{0} 无法读取：{1}。请检查权限，或打开其副本。</translation>
    </message>
    <message>
        <source>{0} cannot be read: {1}. Check that it is still there.</source>
        <translation>无法读取 {0}：{1}。请检查它是否仍然存在。</translation>
    </message>
    <message>
        <source>{0} cannot be read: {1}. Check that it is there and readable, and open it again.</source>
        <translation>{0} 无法读取：{1}。请确认它存在且可读，再重新打开。</translation>
    </message>
    <message>
        <source>{0} cannot be read: {1}. Check that it is there and that you may read it.</source>
        <translation>{0} 无法读取：{1}。请检查它是否存在、是否有读权限。</translation>
    </message>
    <message>
        <source>{0} cannot be written ({1}). Free some space on its disk.</source>
        <translation>{0} 无法写入（{1}）。请释放其所在磁盘的空间。</translation>
    </message>
    <message>
        <source>{0} cannot be written: it is not a file. Choose another name.</source>
        <translation>无法写入 {0}：它不是文件。请换一个名称。</translation>
    </message>
    <message>
        <source>{0} cannot be written: it is open in another program, or is read-only. Close it there, or choose another name.</source>
        <translation>无法写入 {0}：它已在其他程序中打开，或是只读的。请先在该程序中关闭它，或换一个名称。</translation>
    </message>
    <message>
        <source>{0} cannot be written: {1}. Choose another place, or free some space.</source>
        <translation>无法写入 {0}：{1}。请换一个位置，或释放一些空间。</translation>
    </message>
    <message>
        <source>{0} cannot replace itself. Choose another node.</source>
        <translation>{0} 不能替换自身。请选择其他节点。</translation>
    </message>
    <message>
        <source>{0} changed while it was being read. Wait until the export or copy has finished, then open it again.</source>
        <translation>{0} 在读取过程中发生了变化。请等导出或拷贝完成后重新打开。</translation>
    </message>
    <message>
        <source>{0} changed while it was being unpacked. Wait until the copy has finished, then open it again.</source>
        <translation>{0} 在解压过程中发生了变化。请等拷贝完成后重新打开。</translation>
    </message>
    <message>
        <source>{0} does not exist. Check the path, and that its drive is connected.</source>
        <translation>{0} 不存在。请检查路径，以及所在磁盘是否已连接。</translation>
    </message>
    <message>
        <source>{0} exists, and is not {1}. Choose another name.</source>
        <translation>{0} 已存在，且不是{1}。请换一个名称。</translation>
    </message>
    <message>
        <source>{0} expands past 2 GB, which is the limit. Summarize fewer ranks.</source>
        <translation>{0} 解压后超过上限 2 GB。请减少摘要中的 Rank 数。</translation>
    </message>
    <message>
        <source>{0} give its own path</source>
        <translation>{0}给出它自己的路径</translation>
    </message>
    <message>
        <source>{0} has a line longer than {1} MB, which is the limit, at or after line {2}. It is probably damaged there: export it again.</source>
        <translation>{0} 在第 {2} 行或之后有一行超过上限 {1} MB。文件很可能在此处损坏，请重新导出。</translation>
    </message>
    <message>
        <source>{0} has been removed. Choose another node.</source>
        <translation>{0} 已被删除。请选择其他节点。</translation>
    </message>
    <message>
        <source>{0} has changed or gone since it was opened, so details cannot be read from it. Open it again.</source>
        <translation>{0} 在打开后已更改或不存在，无法从中读取详情。请重新打开。</translation>
    </message>
    <message>
        <source>{0} has changed or gone since it was opened. Open it again.</source>
        <translation>{0} 在打开后已更改或不存在。请重新打开。</translation>
    </message>
    <message>
        <source>{0} has changed since it was opened. Open it again.</source>
        <translation>{0} 在打开后已更改。请重新打开。</translation>
    </message>
    <message>
        <source>{0} has more than {1} MB, or one text of more than {2} MB, before any events, which is the limit. Check that the file is a trace.</source>
        <translation>{0} 在事件之前的内容超过上限 {1} MB，或单段文本超过上限 {2} MB。请确认该文件是 trace。</translation>
    </message>
    <message>
        <source>{0} has more than {1} members. {2}</source>
        <translation>{0} 的成员超过 {1} 个。{2}</translation>
    </message>
    <message>
        <source>{0} has no data input {1}. {2}</source>
        <translation>{0} 没有数据输入 {1}。{2}</translation>
    </message>
    <message>
        <source>{0} has no data output {1}. {2}</source>
        <translation>{0} 没有数据输出 {1}。{2}</translation>
    </message>
    <message>
        <source>{0} has no graph of the stage {1}. {2}</source>
        <translation>{0} 中没有阶段 {1} 的图。{2}</translation>
    </message>
    <message>
        <source>{0} has no partition with a graph. {1}</source>
        <translation>{0} 中没有含图的分区。{1}</translation>
    </message>
    <message>
        <source>{0} has no step {1}. Its steps: {2}.</source>
        <translation>{0} 没有迭代 {1}。它的迭代有：{2}。</translation>
    </message>
    <message>
        <source>{0} has no {1}. Choose one of these:
{2}</source>
        <translation>{0} 中没有 {1}。请从以下选择：
{2}</translation>
    </message>
    <message>
        <source>{0} has no {1}. Choose one of these:{2}</source>
        <translation>{0} 中没有 {1}。请从以下选择：{2}</translation>
    </message>
    <message>
        <source>{0} has none of the tables of a rank&apos;s analysis.db. Export the profile again.</source>
        <translation>{0} 中没有 Rank 的 analysis.db 应有的任何表。请重新导出性能数据。</translation>
    </message>
    <message>
        <source>{0} has over {1} MB of JSON. Open the .om or ge_proto file that it was made from.</source>
        <translation>{0} 的 JSON 超过 {1} MB。请打开生成它的 .om 或 ge_proto 文件。</translation>
    </message>
    <message>
        <source>{0} has over {1} MB of text that cannot be indexed. Dump it with DUMP_GRAPH_FORMAT=ge_proto, and open that unchanged.</source>
        <translation>{0} 中无法建立索引的文本超过 {1} MB。请用 DUMP_GRAPH_FORMAT=ge_proto 重新 dump，并原样打开。</translation>
    </message>
    <message>
        <source>{0} has the prototype schema of early CANN releases, which is not supported. Export the capture again with a current msprof, or open its JSON and CSV files.</source>
        <translation>{0} 使用早期 CANN 版本的原型表结构，不受支持。请用新版 msprof 重新导出采集数据，或打开其 JSON 和 CSV 文件。</translation>
    </message>
    <message>
        <source>{0} has {1} {2}s, so its map cannot have {3}.</source>
        <translation>{0} 有 {1} 个 {2}，因此其映射不能有 {3} 项。</translation>
    </message>
    <message>
        <source>{0} holds GE graphs, but no profile</source>
        <translation>{0} 含有 GE 图，但没有性能数据</translation>
    </message>
    <message>
        <source>{0} holds a profile, but no GE graph. For its launch graph, give it alone.</source>
        <translation>{0} 含有性能数据，但没有 GE 图。如需其下发图，请只给出它。</translation>
    </message>
    <message>
        <source>{0} holds a value larger than {1} MB, which is the limit. It is probably damaged. {2}</source>
        <translation>{0} 中有一个值超过上限 {1} MB，很可能已损坏。{2}</translation>
    </message>
    <message>
        <source>{0} holds no GE graph. Give a graph file or a dump folder.</source>
        <translation>{0} 中没有 GE 图。请指定图文件或 dump 文件夹。</translation>
    </message>
    <message>
        <source>{0} holds no events.{1} Check that the profiler was recording, and that its export finished.</source>
        <translation>{0} 中没有事件。{1} 请确认 profiler 确实在采集，且导出已完成。</translation>
    </message>
    <message>
        <source>{0} holds no graph.</source>
        <translation>{0} 中没有图。</translation>
    </message>
    <message>
        <source>{0} holds no rank. Make the summary again.</source>
        <translation>{0} 中没有任何 Rank。请从采集数据重新生成摘要。</translation>
    </message>
    <message>
        <source>{0} holds no trace events: it is not a JSON array, and no `traceEvents` array was found in it. Open trace_view.json, or the folder that the profiler wrote.</source>
        <translation>{0} 中没有 trace 事件：它不是 JSON 数组，其中也找不到 `traceEvents` 数组。请打开 trace_view.json 或 profiler 生成的文件夹。</translation>
    </message>
    <message>
        <source>{0} holds only summaries, without a timeline or kernels. Copy the rank&apos;s database, trace_view.json or kernel_details.csv too.</source>
        <translation>{0} 只有摘要，没有时间线和 Kernel。请一并拷贝该 Rank 的数据库、trace_view.json 或 kernel_details.csv。</translation>
    </message>
    <message>
        <source>{0} holds only summaries: its schema has no table of events. {1}</source>
        <translation>{0} 只有摘要：其中没有事件表。{1}</translation>
    </message>
    <message>
        <source>{0} holds raw data that has not been exported yet. On a machine with CANN, run {1}, then open the folder again.</source>
        <translation>{0} 中是尚未导出的原始数据。请在装有 CANN 的机器上运行 {1}，再重新打开该文件夹。</translation>
    </message>
    <message>
        <source>{0} holds {1}. If they are needed: {2}</source>
        <translation>{0} 中有 {1}。如需使用：{2}</translation>
    </message>
    <message>
        <source>{0} is a GE graph, not a profile</source>
        <translation>{0} 是 GE 图，不是性能数据</translation>
    </message>
    <message>
        <source>{0} is a PICO model, which holds no GE graph. Open a model compiled for Ascend.</source>
        <translation>{0} 是 PICO 模型，不含 GE 图。请打开为昇腾编译的模型。</translation>
    </message>
    <message>
        <source>{0} is a SQLite database, but not with a profile&apos;s schema. {1}</source>
        <translation>{0} 是 SQLite 数据库，但不是性能数据的表结构。{1}</translation>
    </message>
    <message>
        <source>{0} is a damaged database ({1}). {2}</source>
        <translation>{0} 是已损坏的数据库（{1}）。{2}</translation>
    </message>
    <message>
        <source>{0} is a damaged gzip file. Copy it again.</source>
        <translation>{0} 是已损坏的 gzip 文件。请重新拷贝。</translation>
    </message>
    <message>
        <source>{0} is a damaged summary ({1}). Copy or make it again.</source>
        <translation>{0} 是已损坏的摘要（{1}）。请重新拷贝或生成。</translation>
    </message>
    <message>
        <source>{0} is a gzip file that holds no trace. Unpack it, then open the folder.</source>
        <translation>{0} 是不含 trace 的 gzip 文件。请先解压，再打开文件夹。</translation>
    </message>
    <message>
        <source>{0} is a pipe or a device. Save its content to a file first.</source>
        <translation>{0} 是管道或设备。请先将其内容保存为文件。</translation>
    </message>
    <message>
        <source>{0} is a summary, without a timeline or kernels. Open it in the window, or give it to `npuscope ranks` or `npuscope compare`.</source>
        <translation>{0} 是摘要，没有时间线和 Kernel。请在窗口中打开，或交给 `npuscope ranks` 或 `npuscope compare`。</translation>
    </message>
    <message>
        <source>{0} is an OM2 archive, which npuscope does not read. {1}</source>
        <translation>{0} 是 OM2 包，npuscope 无法读取。{1}</translation>
    </message>
    <message>
        <source>{0} is an input, which is never changed. Choose another name.</source>
        <translation>{0} 是输入文件，不会被修改。请换一个名称。</translation>
    </message>
    <message>
        <source>{0} is another run of its rank, and was left out.</source>
        <translation>{0} 是同一 Rank 的另一次运行，已略过。</translation>
    </message>
    <message>
        <source>{0} is cut short or damaged {1} {2}, so files may be missing, incomplete or wrong. Copy it again.</source>
        <translation>{0} 被截断或已损坏（{1} {2}），文件可能缺失、不完整或有误。请重新拷贝。</translation>
    </message>
    <message>
        <source>{0} is cut short or damaged, so its files cannot be listed. Copy it again.</source>
        <translation>{0} 被截断或已损坏，无法列出其中的文件。请重新拷贝。</translation>
    </message>
    <message>
        <source>{0} is damaged ({1}). Copy it again.</source>
        <translation>{0} 已损坏（{1}）。请重新拷贝。</translation>
    </message>
    <message>
        <source>{0} is damaged JSON ({1}). Copy it again, or export the profile again.</source>
        <translation>{0} 是已损坏的 JSON（{1}）。请重新拷贝，或重新导出性能数据。</translation>
    </message>
    <message>
        <source>{0} is damaged: {1}. Dump or copy it again.</source>
        <translation>{0} 已损坏：{1}。请重新 dump 或拷贝。</translation>
    </message>
    <message>
        <source>{0} is empty. Export or copy the capture again.</source>
        <translation>{0} 是空的。请重新导出或拷贝采集数据。</translation>
    </message>
    <message>
        <source>{0} is encrypted. Open the model as it was before encryption.</source>
        <translation>{0} 已加密。请打开加密前的模型。</translation>
    </message>
    <message>
        <source>{0} is from a newer npuscope. Update npuscope to open it.</source>
        <translation>{0} 来自更新版本的 npuscope。请升级 npuscope 后打开。</translation>
    </message>
    <message>
        <source>{0} is in the {1} format, which npuscope does not read. Dump the graph with DUMP_GRAPH_FORMAT=ge_proto.</source>
        <translation>{0} 是 {1} 格式，npuscope 无法读取。请用 DUMP_GRAPH_FORMAT=ge_proto 重新 dump 该图。</translation>
    </message>
    <message>
        <source>{0} is larger than 1 MB, which is the limit for a file of rules.</source>
        <translation>{0} 超过规则文件的上限 1 MB。</translation>
    </message>
    <message>
        <source>{0} is larger than {1} MB, which is the limit. Record fewer steps.</source>
        <translation>{0} 超过上限 {1} MB。请减少采集的迭代数。</translation>
    </message>
    <message>
        <source>{0} is no name for {1}. Give one that ends in {2}.</source>
        <translation>{0} 不能用作{1}的名称。请使用以 {2} 结尾的名称。</translation>
    </message>
    <message>
        <source>{0} is not a SQLite database. {1}</source>
        <translation>{0} 不是 SQLite 数据库。{1}</translation>
    </message>
    <message>
        <source>{0} is not a kernel table: no header names a kernel&apos;s name, start and duration. Open the kernel_details.csv or op_summary*.csv that the profiler wrote.</source>
        <translation>{0} 不是 Kernel 表：表头中没有 Kernel 的名称、开始时间和耗时。请打开 profiler 生成的 kernel_details.csv 或 op_summary*.csv。</translation>
    </message>
    <message>
        <source>{0} is not a name that Windows allows. Choose another name.</source>
        <translation>{0} 不是 Windows 允许的名称。请换一个名称。</translation>
    </message>
    <message>
        <source>{0} is not a profile: it looks like {1}. {2}</source>
        <translation>{0} 不是性能数据，看起来是：{1}。{2}</translation>
    </message>
    <message>
        <source>{0} is not a table of steps, communication or memory that npuscope knows. Copy it again, or export the profile again.</source>
        <translation>{0} 不是 npuscope 能识别的迭代、通信或内存表。请重新拷贝，或重新导出性能数据。</translation>
    </message>
    <message>
        <source>{0} is not a valid path. Check it.</source>
        <translation>{0} 不是有效的路径。请检查。</translation>
    </message>
    <message>
        <source>{0} is not directly in {1}. Give the node&apos;s own graph.</source>
        <translation>{0} 不直接位于 {1} 中。请指定该节点所在的图。</translation>
    </message>
    <message>
        <source>{0} is too long a path for Windows. Move it to a folder with a shorter one.</source>
        <translation>{0} 的路径对 Windows 而言过长。请将它移到路径更短的文件夹。</translation>
    </message>
    <message>
        <source>{0} is truncated: it has {1} of its {2} bytes. {3}</source>
        <translation>{0} 被截断：应有 {2} 字节，实际只有 {1} 字节。{3}</translation>
    </message>
    <message>
        <source>{0} is {1}, which npuscope does not read. {2}</source>
        <translation>{0} 是 {1}，npuscope 无法读取。{2}</translation>
    </message>
    <message>
        <source>{0} leads to {1}, which</source>
        <translation>{0} 指向的 {1}</translation>
    </message>
    <message>
        <source>{0} lies inside {1}. Choose a graph outside it.</source>
        <translation>{0} 位于 {1} 内部。请选择其外部的图。</translation>
    </message>
    <message>
        <source>{0} may be part of a profile, which is never changed. Choose another name.</source>
        <translation>{0} 可能是性能数据的一部分，不会被修改。请换一个名称。</translation>
    </message>
    <message>
        <source>{0} more files or folders were left out.</source>
        <translation>另有 {0} 个文件或文件夹已略过。</translation>
    </message>
    <message>
        <source>{0} no longer has this edge. Take a present one.</source>
        <translation>{0} 已没有这条边。请选择现有的边。</translation>
    </message>
    <message>
        <source>{0} ns is outside the capture. Give a time from {1} to {2} ns.</source>
        <translation>{0} ns 超出采集范围。请给出 {1} 到 {2} ns 之间的时间。</translation>
    </message>
    <message>
        <source>{0} of {1} has only summaries, without a timeline or kernels. `npuscope ranks` and `npuscope compare` read those.</source>
        <translation>{0}（{1}）只有摘要，没有时间线和 Kernel。可用 `npuscope ranks` 和 `npuscope compare` 读取。</translation>
    </message>
    <message>
        <source>{0} unpacks to more than {1} MB, the limit for an archive of its size. {2}</source>
        <translation>{0} 解压后超过 {1} MB，即此大小压缩包的上限。{2}</translation>
    </message>
    <message>
        <source>{0} was left out: {1}</source>
        <translation>{0} 已略过：{1}</translation>
    </message>
    <message>
        <source>{0} would feed itself. Choose another node.</source>
        <translation>{0} 将成为自身的输入。请选择其他节点。</translation>
    </message>
    <message>
        <source>{0} would wait for itself. Choose another node.</source>
        <translation>{0} 将等待自身。请选择其他节点。</translation>
    </message>
    <message>
        <source>{0}, in the node at byte {1}</source>
        <translation>{0}，位于第 {1} 字节处的节点中</translation>
    </message>
    <message>
        <source>{0}, which were left out ({1} in all; first {2})</source>
        <translation>{0}，已略过（共 {1} 个；第一个是 {2}）</translation>
    </message>
    <message>
        <source>{0}. Give it to `npuscope graph`, or to the window.</source>
        <translation>{0}。请交给 `npuscope graph`，或在窗口中打开。</translation>
    </message>
    <message>
        <source>{0}: {1} of {2} names match ({3})</source>
        <translation>{0}：{2} 个名称中匹配 {1} 个（{3}）</translation>
    </message>
    <message>
        <source>{0}: {1}. To see one, open it by its own path.</source>
        <translation>{0}：{1}。如需查看其中一个，请按其路径打开。</translation>
    </message>
    <message>
        <source>{0}; left out as another graph&apos;s{1}</source>
        <translation>{0}；属于另一张图，已略过{1}</translation>
    </message>
</context>
</TS>
