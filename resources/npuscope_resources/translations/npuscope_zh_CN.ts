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
        <source>&amp;Find Node</source>
        <translation>查找节点(&amp;F)</translation>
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
        <source>&amp;Load Receipt…</source>
        <translation>加载报告(&amp;L)…</translation>
    </message>
    <message>
        <source>&amp;Markers and Range</source>
        <translation>标记与范围(&amp;M)</translation>
    </message>
    <message>
        <source>&amp;Move Panel to the Other Side</source>
        <translation>将面板移到另一侧(&amp;M)</translation>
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
        <source>1 node</source>
        <translation>1 个节点</translation>
    </message>
    <message>
        <source>1 note</source>
        <translation>1 条说明</translation>
    </message>
    <message>
        <source>1 problem elsewhere</source>
        <translation>其他位置有 1 个问题</translation>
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
        <source>A difference within two standard errors across the steps is noise.</source>
        <translation>差异在各迭代的两个标准误以内即视为噪声。</translation>
    </message>
    <message>
        <source>A file is being written. Wait, or cancel it.</source>
        <translation>正在写入文件。请等待或取消。</translation>
    </message>
    <message>
        <source>A filter hides the selected kernel.</source>
        <translation>所选内核已被筛选条件隐藏。</translation>
    </message>
    <message>
        <source>A generated graph, not a dump of a real model.</source>
        <translation>这是生成的图，并非真实模型的 dump。</translation>
    </message>
    <message>
        <source>A kernel belongs to the step whose device window holds its start. The window opens with the first kernel launched in the host&apos;s step.</source>
        <translation>内核的开始时间落在哪个迭代的设备窗口内，就属于哪个迭代。窗口从主机迭代内下发的第一个内核开始。</translation>
    </message>
    <message>
        <source>A part of the collective during which its device computes nothing.</source>
        <translation>集合通信中设备没有计算的一段。</translation>
    </message>
    <message>
        <source>A step: {0} before, {1} after ({2}). Click a row for both timelines.</source>
        <translation>每个迭代：之前 {0}，之后 {1}（{2}）。点击一行可查看两条时间线。</translation>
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
        <source>Absolute</source>
        <translation>绝对时间</translation>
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
        <source>Align on It and Show</source>
        <translation>按它对齐并显示</translation>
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
        <source>All kinds</source>
        <translation>全部种类</translation>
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
        <source>An NCCL kernel also waits for the other ranks, so compare them: the rank with the shortest collective is the late one. If all are alike, overlap the collectives with computing (async_op=True, DDP&apos;s bucket_cap_mb, FSDP&apos;s prefetch). For SendRecv in a pipeline, balance the stages or use more micro-batches.</source>
        <translation>NCCL 内核也包含等待其他 rank 的时间，请对比各 rank：集合通信最短的即最慢者。若各 rank 相近，请让集合通信与计算重叠（async_op=True、DDP 的 bucket_cap_mb、FSDP 的预取）。对于流水线中的 SendRecv，请均衡各阶段或增加微批数量。</translation>
    </message>
    <message>
        <source>An operator was compiled or loaded for at least half of the gap.</source>
        <translation>算子编译或加载占用了空隙的至少一半。</translation>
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
        <source>Beyond the shortest</source>
        <translation>超出最短的部分</translation>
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
        <source>By host operator</source>
        <translation>按主机算子</translation>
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
        <source>Choose another step, or open another run, on one side.</source>
        <translation>请在一侧选择另一个迭代，或打开另一次运行。</translation>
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
        <source>Click a share to see what is behind it.</source>
        <translation>点击占比可查看其明细。</translation>
    </message>
    <message>
        <source>Click a slice, a kernel or a node.</source>
        <translation>请点击切片、内核或节点。</translation>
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
        <source>Collectives in which it was an outlier on the short side.</source>
        <translation>它耗时异常短的集合通信个数。</translation>
    </message>
    <message>
        <source>Collectives: {count:,} · Exposed: {time}</source>
        <translation>集合通信：{count:,} · 未掩盖：{time}</translation>
    </message>
    <message>
        <source>Collectives: {count:,}. They ran for {total}, and for {alone} nothing computed.</source>
        <translation>集合通信：{count:,} 次。共运行 {total}，其中 {alone} 没有计算。</translation>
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
        <translation>与计算内核重叠的通信时间。</translation>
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
        <source>Compare wait and transit in the Communication panel. If wait leads, another rank is late: open the rank that waits least. If transit leads, overlap the collectives with computing, merge small ones, and try a larger HCCL_BUFFSIZE.</source>
        <translation>在通信面板中比较等待与传输。若等待为主，说明其他 rank 较慢：请打开等待最少的 rank。若传输为主，请让集合通信与计算重叠、合并小通信，并尝试增大 HCCL_BUFFSIZE。</translation>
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
        <source>Computing only</source>
        <translation>仅计算</translation>
    </message>
    <message>
        <source>Computing, exposed communication and free time together.</source>
        <translation>计算、未掩盖通信与空闲时间之和。</translation>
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
        <source>Device time by host operator</source>
        <translation>按主机算子统计设备耗时</translation>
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
        <source>Edit Note</source>
        <translation>编辑备注</translation>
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
        <source>Enqueue to dequeue</source>
        <translation>入队到出队</translation>
    </message>
    <message>
        <source>Enter {name}</source>
        <translation>进入 {name}</translation>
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
        <source>Examples</source>
        <translation>示例</translation>
    </message>
    <message>
        <source>Execution order, not data flow</source>
        <translation>执行顺序，而非数据流</translation>
    </message>
    <message>
        <source>Execution order, not data flow. For a GE graph, run with DUMP_GE_GRAPH=2 DUMP_GRAPH_FORMAT=ge_proto and drop the dump here.</source>
        <translation>这是执行顺序，而非数据流。如需 GE 图，请设置 DUMP_GE_GRAPH=2 DUMP_GRAPH_FORMAT=ge_proto 后运行，再将 dump 文件拖到此处。</translation>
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
        <source>Exposed comm.</source>
        <translation>未掩盖通信</translation>
    </message>
    <message>
        <source>Exposed communication</source>
        <translation>未掩盖的通信</translation>
    </message>
    <message>
        <source>Exposed from</source>
        <translation>未掩盖起点</translation>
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
        <source>File</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>Files</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>Files used</source>
        <translation>使用的文件</translation>
    </message>
    <message>
        <source>File…</source>
        <translation>文件…</translation>
    </message>
    <message>
        <source>Filling a table for its first use… {0:.0%}</source>
        <translation>首次使用，正在填充表… {0:.0%}</translation>
    </message>
    <message>
        <source>Filter Tracks</source>
        <translation>筛选泳道</translation>
    </message>
    <message>
        <source>Filter kernels</source>
        <translation>筛选内核</translation>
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
        <source>Filter…</source>
        <translation>筛选…</translation>
    </message>
    <message>
        <source>Find name or type</source>
        <translation>查找名称或类型</translation>
    </message>
    <message>
        <source>Findings</source>
        <translation>诊断</translation>
    </message>
    <message>
        <source>Findings in {time} of steps: {count}</source>
        <translation>{time} 的迭代中发现问题：{count}</translation>
    </message>
    <message>
        <source>First go to a panel at the bottom or the side.</source>
        <translation>请先转到底部或侧边的面板。</translation>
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
        <source>Folder…</source>
        <translation>文件夹…</translation>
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
        <translation>从这些内核追溯到算子。对于 Cast，让相邻算子使用同一数据类型。对于 TransData，比较输入与输出格式，并尝试 torch_npu.npu.config.allow_internal_format = False。</translation>
    </message>
    <message>
        <source>Follow these kernels to their operators. Remove needless .to() and .contiguous() calls, and use channels_last for convolutions.</source>
        <translation>从这些内核追溯到算子。去掉多余的 .to() 和 .contiguous()，并对卷积使用 channels_last。</translation>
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
        <source>For the blank figures, record at Level1 or above, and keep communication.json or analysis.db with the capture.</source>
        <translation>如需空白处的数据，请以 Level1 或更高级别采集，并保留 communication.json 或 analysis.db。</translation>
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
        <source>Found in the repeating sequence of kernels.</source>
        <translation>根据重复的内核序列推断得出。</translation>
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
        <source>Frequent synchronisation</source>
        <translation>频繁同步</translation>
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
        <source>From start to end, waiting included. A total is the sum.</source>
        <translation>从开始到结束，包括等待。合计为总和。</translation>
    </message>
    <message>
        <source>From that cause</source>
        <translation>该原因所占</translation>
    </message>
    <message>
        <source>From the start of the capture</source>
        <translation>从采集开始时算起</translation>
    </message>
    <message>
        <source>From the start of the step on the host to its first kernel.</source>
        <translation>从主机上迭代开始到其第一个内核的时间。</translation>
    </message>
    <message>
        <source>From the step&apos;s end on the device to the next step&apos;s first kernel.</source>
        <translation>从该迭代在设备上结束到下一迭代第一个内核的时间。</translation>
    </message>
    <message>
        <source>From {0}</source>
        <translation>从 {0}</translation>
    </message>
    <message>
        <source>GB/s</source>
        <translation>GB/s</translation>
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
        <translation>后续间隔</translation>
    </message>
    <message>
        <source>Gaps</source>
        <translation>空隙</translation>
    </message>
    <message>
        <source>Gaps: {0:,}</source>
        <translation>空隙：{0:,}</translation>
    </message>
    <message>
        <source>Gaps: {count:,}. The device was idle for {total}, {top} of it in the longest.</source>
        <translation>空闲：{count:,} 段。设备共空闲 {total}，最长一段为 {top}。</translation>
    </message>
    <message>
        <source>Generated data: no device recorded these times.</source>
        <translation>生成的数据：这些时间并非由设备记录。</translation>
    </message>
    <message>
        <source>Go to Marker</source>
        <translation>转到标记</translation>
    </message>
    <message>
        <source>Go to median</source>
        <translation>转到中位迭代</translation>
    </message>
    <message>
        <source>Go to step {0}</source>
        <translation>转到迭代 {0}</translation>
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
        <source>Graph:</source>
        <translation>图：</translation>
    </message>
    <message>
        <source>Group</source>
        <translation>分组</translation>
    </message>
    <message>
        <source>Groups: {0:,}</source>
        <translation>分组：{0:,}</translation>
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
        <source>Heaviest &amp;Path</source>
        <translation>最耗时路径(&amp;P)</translation>
    </message>
    <message>
        <source>Heaviest path {time}</source>
        <translation>最耗时路径 {time}</translation>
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
        <source>Hide. View &gt; Panels shows it again.</source>
        <translation>隐藏。可通过“视图 &gt; 面板”重新显示。</translation>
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
        <source>Host time</source>
        <translation>主机耗时</translation>
    </message>
    <message>
        <source>How much less time it spent in collectives than the rank that waited most, in the steps and groups where it was among the three lowest and at least 10% under.</source>
        <translation>它在集合通信中比等待最久的 Rank 少花的时间；只统计它位列最低三名且至少低 10% 的迭代和通信域。</translation>
    </message>
    <message>
        <source>How much longer it was free in that collective&apos;s step than the median rank.</source>
        <translation>在该集合通信所在的迭代中，其空闲时间比中位 rank 多多少。</translation>
    </message>
    <message>
        <source>How much more it computed in that collective&apos;s step than the median rank.</source>
        <translation>在该集合通信所在的迭代中，其计算时间比中位 rank 多多少。</translation>
    </message>
    <message>
        <source>Idle</source>
        <translation>空闲</translation>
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
        <source>Idle for {gap}. The host handed over {kernel} only {part} into the gap.</source>
        <translation>空闲 {gap}。空隙开始 {part} 后，主机才交出 {kernel}。</translation>
    </message>
    <message>
        <source>Idle time before a launch that came within 1 ms of a synchronisation&apos;s end. Reported from 2% of the steps&apos; time, if there are at least 3 such gaps a step.</source>
        <translation>同步结束后 1 ms 内的下发之前的空闲时间。每次迭代至少有 3 段此类空闲，且达到迭代时间的 2% 时报告。</translation>
    </message>
    <message>
        <source>Idle time before the next kernel was launched, except after frequent synchronisation. Reported from 10% of the steps&apos; time.</source>
        <translation>下一个内核下发之前的空闲时间，频繁同步之后的除外。达到迭代时间的 10% 时报告。</translation>
    </message>
    <message>
        <source>In range</source>
        <translation>范围内</translation>
    </message>
    <message>
        <source>In view</source>
        <translation>当前视图</translation>
    </message>
    <message>
        <source>Infer steps from the repeating kernels</source>
        <translation>根据重复的内核推断迭代</translation>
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
        <source>Input {port}</source>
        <translation>输入 {port}</translation>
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
        <source>Insight</source>
        <translation>内核分析</translation>
    </message>
    <message>
        <source>Instant</source>
        <translation>瞬时事件</translation>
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
        <source>Its longest duration on a rank, less its shortest.</source>
        <translation>它在各 Rank 上的最长耗时减去最短耗时。</translation>
    </message>
    <message>
        <source>Its operator is not in this capture. The timeline shows the time.</source>
        <translation>此采集数据中没有其算子。时间线已显示该时刻。</translation>
    </message>
    <message>
        <source>Its output:</source>
        <translation>其输出：</translation>
    </message>
    <message>
        <source>Kernel</source>
        <translation>内核</translation>
    </message>
    <message>
        <source>Kernel table</source>
        <translation>内核表</translation>
    </message>
    <message>
        <source>Kernel time by op type</source>
        <translation>按算子类型统计内核耗时</translation>
    </message>
    <message>
        <source>Kernels</source>
        <translation>内核</translation>
    </message>
    <message>
        <source>Kernels by duration. Click a bar to list them.</source>
        <translation>按耗时分布的内核。点击柱形可列出它们。</translation>
    </message>
    <message>
        <source>Kernels launched</source>
        <translation>下发的内核</translation>
    </message>
    <message>
        <source>Kernels on the AI CPU</source>
        <translation>AI CPU 上的内核</translation>
    </message>
    <message>
        <source>Kernels ran for {time} at a lower clock: down to {low:.0f} from {high:.0f} MHz.</source>
        <translation>内核在较低频率下运行了 {time}：从 {high:.0f} 最低降至 {low:.0f} MHz。</translation>
    </message>
    <message>
        <source>Kernels: {0:,}</source>
        <translation>内核：{0:,}</translation>
    </message>
    <message>
        <source>Kernels: {0:,} of {1:,}</source>
        <translation>内核：{0:,} / {1:,}</translation>
    </message>
    <message>
        <source>Kernels: {count:,}. They ran for {total}, and for {alone} nothing else did.</source>
        <translation>内核：{count:,} 个。共运行 {total}，其中 {alone} 没有其他内核运行。</translation>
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
        <source>Last to arrive</source>
        <translation>最后到达</translation>
    </message>
    <message>
        <source>Late ranks</source>
        <translation>慢 Rank</translation>
    </message>
    <message>
        <source>Latest: {0}</source>
        <translation>最慢：{0}</translation>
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
        <source>Launch graph</source>
        <translation>下发图</translation>
    </message>
    <message>
        <source>Launch slice</source>
        <translation>下发切片</translation>
    </message>
    <message>
        <source>Launch to kernel</source>
        <translation>下发到内核</translation>
    </message>
    <message>
        <source>Launched late</source>
        <translation>下发过晚</translation>
    </message>
    <message>
        <source>Laying out the graph…</source>
        <translation>正在排布图…</translation>
    </message>
    <message>
        <source>Left out, outside this capture</source>
        <translation>不属于此采集数据，未加载</translation>
    </message>
    <message>
        <source>Length</source>
        <translation>时长</translation>
    </message>
    <message>
        <source>Limiting unit: {0}</source>
        <translation>瓶颈单元：{0}</translation>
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
        <source>Links</source>
        <translation>关联</translation>
    </message>
    <message>
        <source>Links not shown: {count}</source>
        <translation>未显示的连接：{count}</translation>
    </message>
    <message>
        <source>List Markers</source>
        <translation>标记列表</translation>
    </message>
    <message>
        <source>Load receipt</source>
        <translation>加载报告</translation>
    </message>
    <message>
        <source>Load receipt…</source>
        <translation>加载报告…</translation>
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
        <source>Longest slices</source>
        <translation>最长的切片</translation>
    </message>
    <message>
        <source>Look at these kernels&apos; input types: INT64 and DOUBLE often have no AI Core version. Change the type, or replace the operator, such as indexed assignment with torch.where.</source>
        <translation>查看这些内核的输入类型：INT64 和 DOUBLE 常常没有 AI Core 实现。请更改类型或替换算子，例如用 torch.where 代替索引赋值。</translation>
    </message>
    <message>
        <source>Lowest: {0}. Highest: {1}.</source>
        <translation>最低：{0}。最高：{1}。</translation>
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
        <source>Matrix: bandwidth</source>
        <translation>矩阵：带宽</translation>
    </message>
    <message>
        <source>Matrix: size</source>
        <translation>矩阵：数据量</translation>
    </message>
    <message>
        <source>Matrix: time</source>
        <translation>矩阵：耗时</translation>
    </message>
    <message>
        <source>Max</source>
        <translation>最大值</translation>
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
        <source>Memory</source>
        <translation>内存</translation>
    </message>
    <message>
        <source>Memory curves</source>
        <translation>内存曲线</translation>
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
        <source>Model id</source>
        <translation>模型 ID</translation>
    </message>
    <message>
        <source>Most of all at</source>
        <translation>最明显处</translation>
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
        <source>NCCL arguments</source>
        <translation>NCCL 参数</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Neighbours only</source>
        <translation>仅相邻节点</translation>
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
        <translation>下一个内核</translation>
    </message>
    <message>
        <source>Next match (Enter)</source>
        <translation>下一个匹配项 (Enter)</translation>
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
        <source>No arguments: select fewer slices to keep them.</source>
        <translation>未包含参数：选择较少的切片即可保留。</translation>
    </message>
    <message>
        <source>No findings in {time} of steps</source>
        <translation>{time} 的迭代中没有发现问题</translation>
    </message>
    <message>
        <source>No flow leads further that way.</source>
        <translation>该方向没有更多连线。</translation>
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
        <source>No kernel is linked to the host call that launched it. Profile the CPU too, and open the trace or the database.</source>
        <translation>没有内核关联到下发它的主机调用。请同时采集 CPU，并打开 trace 或数据库。</translation>
    </message>
    <message>
        <source>No kernel matches these filters.</source>
        <translation>没有符合筛选条件的内核。</translation>
    </message>
    <message>
        <source>No kernels to match</source>
        <translation>没有可匹配的内核</translation>
    </message>
    <message>
        <source>No markers yet. Press K on the timeline to add one.</source>
        <translation>还没有标记。在时间线上按 K 添加。</translation>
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
        <source>No rank is late</source>
        <translation>没有慢 Rank</translation>
    </message>
    <message>
        <source>No slice has the id {0}.</source>
        <translation>没有 ID 为 {0} 的切片。</translation>
    </message>
    <message>
        <source>No steps could be inferred: no sequence of kernels repeats.</source>
        <translation>无法推断迭代：没有重复的内核序列。</translation>
    </message>
    <message>
        <source>No steps yet.</source>
        <translation>尚无迭代。</translation>
    </message>
    <message>
        <source>No task</source>
        <translation>无任务</translation>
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
        <source>Node type</source>
        <translation>节点类型</translation>
    </message>
    <message>
        <source>Node:</source>
        <translation>节点：</translation>
    </message>
    <message>
        <source>Nodes: {count:,}</source>
        <translation>节点：{count:,}</translation>
    </message>
    <message>
        <source>None: the timeline lacks this kernel</source>
        <translation>无：时间线中没有此内核</translation>
    </message>
    <message>
        <source>Not checked</source>
        <translation>未检查</translation>
    </message>
    <message>
        <source>Not checked: {count}</source>
        <translation>未检查：{count}</translation>
    </message>
    <message>
        <source>Not recorded</source>
        <translation>未记录</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>备注</translation>
    </message>
    <message>
        <source>Notes</source>
        <translation>说明</translation>
    </message>
    <message>
        <source>Nothing could be checked</source>
        <translation>无法进行任何检查</translation>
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
        <source>Of all idle time.</source>
        <translation>占全部空闲时间的比例。</translation>
    </message>
    <message>
        <source>Of the steps&apos; time: from each device&apos;s first kernel to its last.</source>
        <translation>占迭代时间的比例：从各设备的第一个内核到最后一个内核。</translation>
    </message>
    <message>
        <source>Of the total duration of the kernels that are listed.</source>
        <translation>占所列内核总耗时的比例。</translation>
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
        <source>On an NPU, the bytes of the transfers between devices. On a GPU, the larger of the input and output messages. A total is blank unless every size is known.</source>
        <translation>NPU 上为设备间传输的字节数；GPU 上为输入和输出消息中的较大者。所有大小已知时才显示合计。</translation>
    </message>
    <message>
        <source>Only a counter can be resized.</source>
        <translation>只有计数器可以调整高度。</translation>
    </message>
    <message>
        <source>Only kernels in the time of the selected range</source>
        <translation>仅显示所选范围时间内的内核</translation>
    </message>
    <message>
        <source>Only kernels in the time range that the timeline shows</source>
        <translation>仅显示时间线可见范围内的内核</translation>
    </message>
    <message>
        <source>Only rows with this value</source>
        <translation>仅显示含此值的行</translation>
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
        <source>Open Folder</source>
        <translation>打开文件夹</translation>
    </message>
    <message>
        <source>Open Workspace</source>
        <translation>打开工作区</translation>
    </message>
    <message>
        <source>Open a capture to list its kernels.</source>
        <translation>打开采集数据以列出其内核。</translation>
    </message>
    <message>
        <source>Open a profile to query it.</source>
        <translation>打开采集数据后即可查询。</translation>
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
        <source>Operator</source>
        <translation>算子</translation>
    </message>
    <message>
        <source>Operator slice</source>
        <translation>算子切片</translation>
    </message>
    <message>
        <source>Operator to kernel</source>
        <translation>算子到内核</translation>
    </message>
    <message>
        <source>Outlier</source>
        <translation>异常值</translation>
    </message>
    <message>
        <source>Output formats</source>
        <translation>输出格式</translation>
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
        <source>Output {port}</source>
        <translation>输出 {port}</translation>
    </message>
    <message>
        <source>Outside steps</source>
        <translation>迭代之外</translation>
    </message>
    <message>
        <source>Over 1.5 times the median, and 3 quartile ranges above the third quartile.</source>
        <translation>超过中位数的 1.5 倍，且高出第三四分位数 3 个四分位距。</translation>
    </message>
    <message>
        <source>Overlapped</source>
        <translation>已掩盖通信</translation>
    </message>
    <message>
        <source>Overview</source>
        <translation>概览</translation>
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
        <source>Peak of each counter</source>
        <translation>各计数器的峰值</translation>
    </message>
    <message>
        <source>Peak: {0}</source>
        <translation>峰值：{0}</translation>
    </message>
    <message>
        <source>Peak: {0}, summed from the allocations</source>
        <translation>峰值：{0}（由各次分配累加）</translation>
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
        <source>Planes</source>
        <translation>通信平面</translation>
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
        <source>Previous match (Shift+Enter)</source>
        <translation>上一个匹配项 (Shift+Enter)</translation>
    </message>
    <message>
        <source>Profiler folder</source>
        <translation>性能数据文件夹</translation>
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
        <source>Python stack, innermost first</source>
        <translation>Python 调用栈（最内层在前）</translation>
    </message>
    <message>
        <source>Python&apos;s garbage collector ran for at least half of the gap, before the launch.</source>
        <translation>下发之前，Python 垃圾回收占用了空隙的至少一半。</translation>
    </message>
    <message>
        <source>Range</source>
        <translation>范围</translation>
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
        <source>Ranks</source>
        <translation>Rank</translation>
    </message>
    <message>
        <source>Ranks shown: {0} of {1}. Clock offsets: {2}</source>
        <translation>已显示 Rank：{0}/{1}。时钟偏移：{2}</translation>
    </message>
    <message>
        <source>Ranks: {0} of {1}</source>
        <translation>Rank：{0}/{1}</translation>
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
        <source>Reading columns… {0:.0%}</source>
        <translation>正在读取列… {0:.0%}</translation>
    </message>
    <message>
        <source>Reading the kernels…</source>
        <translation>正在读取内核…</translation>
    </message>
    <message>
        <source>Recent</source>
        <translation>最近打开</translation>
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
        <source>Report…</source>
        <translation>报告…</translation>
    </message>
    <message>
        <source>Reserved</source>
        <translation>已预留</translation>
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
        <source>SQL</source>
        <translation>SQL</translation>
    </message>
    <message>
        <source>SQL query</source>
        <translation>SQL 查询</translation>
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
        <source>Save Graph &amp;As…</source>
        <translation>图另存为(&amp;A)…</translation>
    </message>
    <message>
        <source>Save Graph As (without weight data)</source>
        <translation>图另存为（不含权重数据）</translation>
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
        <source>Search Slices</source>
        <translation>搜索切片</translation>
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
        <source>Search name, type, shape</source>
        <translation>搜索名称、类型、形状</translation>
    </message>
    <message>
        <source>Search slices</source>
        <translation>搜索切片</translation>
    </message>
    <message>
        <source>Searching…</source>
        <translation>正在搜索…</translation>
    </message>
    <message>
        <source>See what the host did in the longest gaps. If it compiled or loaded kernels, warm up for longer. If it loaded data, add loader workers. If it ran GC, call gc.freeze(). If the gaps are many and short, launch fewer kernels: use fused operators or graph mode (TorchAir), and try TASK_QUEUE_ENABLE=2 and CPU_AFFINITY_CONF=1. Profiling slows the host too, so confirm at Level0 without stacks.</source>
        <translation>查看最长空闲期间主机在做什么。若在编译或加载内核，请延长预热；若在加载数据，请增加加载进程；若在执行 GC，请调用 gc.freeze()。若空闲多而短，请减少内核下发：使用融合算子或图模式（TorchAir），并尝试 TASK_QUEUE_ENABLE=2 和 CPU_AFFINITY_CONF=1。采集本身也会拖慢主机，请用 Level0 且不带调用栈再确认。</translation>
    </message>
    <message>
        <source>See what the host did in the longest gaps. If it compiled or loaded kernels, warm up for longer. If it loaded data, add loader workers. If it ran GC, call gc.freeze(). If the gaps are many and short, launch fewer kernels: use torch.compile, CUDA graphs or a larger batch. Profiling slows the host too, so confirm without stacks and shapes.</source>
        <translation>查看最长空闲期间主机在做什么。若在编译或加载内核，请延长预热；若在加载数据，请增加加载进程；若在执行 GC，请调用 gc.freeze()。若空闲多而短，请减少内核下发：使用 torch.compile、CUDA graphs 或更大的批量。采集本身也会拖慢主机，请关闭调用栈和形状再确认。</translation>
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
        <source>Self</source>
        <translation>自身耗时</translation>
    </message>
    <message>
        <source>Self time</source>
        <translation>自身耗时</translation>
    </message>
    <message>
        <source>Shapes</source>
        <translation>形状</translation>
    </message>
    <message>
        <source>Share</source>
        <translation>占比</translation>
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
        <source>Show all flows of one kind (&gt;)</source>
        <translation>显示某一类的全部连线 (&gt;)</translation>
    </message>
    <message>
        <source>Show hidden tracks again</source>
        <translation>重新显示已隐藏的泳道</translation>
    </message>
    <message>
        <source>Show its kernels</source>
        <translation>显示其内核</translation>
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
        <source>Show the graph and the timeline at once</source>
        <translation>同时显示图和时间线</translation>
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
        <source>Source</source>
        <translation>来源</translation>
    </message>
    <message>
        <source>Spread</source>
        <translation>极差</translation>
    </message>
    <message>
        <source>Spread across ranks: computing {0:.0%}, exposed {1:.0%}, free {2:.0%}</source>
        <translation>Rank 间差异：计算 {0:.0%}，未掩盖通信 {1:.0%}，空闲 {2:.0%}</translation>
    </message>
    <message>
        <source>Stage</source>
        <translation>阶段</translation>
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
        <source>Step {0}: {1}</source>
        <translation>迭代 {0}：{1}</translation>
    </message>
    <message>
        <source>Step {name}</source>
        <translation>迭代 {name}</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>迭代</translation>
    </message>
    <message>
        <source>Stream</source>
        <translation>流</translation>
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
        <source>Synchronisation</source>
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
        <source>Tallest bar: {0:,}</source>
        <translation>最高柱：{0:,}</translation>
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
        <source>Text files</source>
        <translation>文本文件</translation>
    </message>
    <message>
        <source>The allocated total, less its live allocations made during the capture. Those from before it are listed only if it saw their release.</source>
        <translation>已分配总量减去其中在采集期间分配且仍存活的部分。采集前的分配仅在记录到其释放时才会列出。</translation>
    </message>
    <message>
        <source>The capture does not say when the kernel was launched, or the gap is shorter than the skew between the clocks.</source>
        <translation>采集数据未记录内核的下发时间，或空隙短于两个时钟之间的偏差。</translation>
    </message>
    <message>
        <source>The capture has no CANN or CUDA calls.</source>
        <translation>采集数据中没有 CANN 或 CUDA 调用。</translation>
    </message>
    <message>
        <source>The capture has no kernels that took time.</source>
        <translation>采集数据中没有耗时的内核。</translation>
    </message>
    <message>
        <source>The capture has no kernels to measure.</source>
        <translation>该采集数据没有可测量的内核。</translation>
    </message>
    <message>
        <source>The capture has no samples of the core&apos;s frequency.</source>
        <translation>采集数据中没有核频率的采样。</translation>
    </message>
    <message>
        <source>The details are in {0}</source>
        <translation>详情见 {0}</translation>
    </message>
    <message>
        <source>The device waits for the host</source>
        <translation>设备等待主机</translation>
    </message>
    <message>
        <source>The events of {0:,} less exposed collectives are read when you click.</source>
        <translation>另有 {0:,} 个未掩盖时间较短的集合通信，点击时才读取其事件。</translation>
    </message>
    <message>
        <source>The export was cancelled. No file was written.</source>
        <translation>导出已取消，未写入任何文件。</translation>
    </message>
    <message>
        <source>The folder {path} cannot be written. Check its permissions and free space.</source>
        <translation>无法写入文件夹 {path}。请检查其权限和剩余空间。</translation>
    </message>
    <message>
        <source>The kernels&apos; cores were not recorded. Profile at Level1 or above.</source>
        <translation>未记录内核所用的核类型。请用 Level1 或更高级别采集。</translation>
    </message>
    <message>
        <source>The latest end of the step&apos;s kernels.</source>
        <translation>该迭代各内核中最晚的结束时间。</translation>
    </message>
    <message>
        <source>The longest of {0} slices here; zoom in to see them all</source>
        <translation>此处 {0} 个切片中最长的一个；放大可查看全部</translation>
    </message>
    <message>
        <source>The longest part of the gap lay between the enqueue and the end of the launch.</source>
        <translation>空隙中最长的一段位于入队与下发结束之间。</translation>
    </message>
    <message>
        <source>The longest part of the gap passed after the kernel had been launched.</source>
        <translation>空隙中最长的一段发生在内核下发之后。</translation>
    </message>
    <message>
        <source>The longest part of the gap passed before the host had handed over the kernel.</source>
        <translation>空隙中最长的一段发生在主机交出该内核之前。</translation>
    </message>
    <message>
        <source>The matrix is the vendor&apos;s. Record on an NPU at Level1, and open all ranks of a group.</source>
        <translation>矩阵来自厂商数据。请在 NPU 上以 Level1 采集，并打开通信域的所有 Rank。</translation>
    </message>
    <message>
        <source>The mean per step.</source>
        <translation>每个迭代的平均值。</translation>
    </message>
    <message>
        <source>The most that removing the cause could save. Overlapped time does not count.</source>
        <translation>消除该原因最多可节省的时间。重叠的时间不计入。</translation>
    </message>
    <message>
        <source>The most that the highest recorded clock would have saved, where kernels ran at least 5% below it and no collective ran. Reported from 1% of the steps&apos; time.</source>
        <translation>内核在低于最高记录频率至少 5% 且没有集合通信时运行，若保持最高频率最多可节省的时间。达到迭代时间的 1% 时报告。</translation>
    </message>
    <message>
        <source>The most time that one of them spends in the range. A click selects it.</source>
        <translation>单个切片在范围内的最长耗时。单击可选中该切片。</translation>
    </message>
    <message>
        <source>The peak is the first instant at which the most was allocated.</source>
        <translation>峰值是分配量首次达到最大的时刻。</translation>
    </message>
    <message>
        <source>The selected kernel is in the marked group.</source>
        <translation>所选内核位于标出的分组中。</translation>
    </message>
    <message>
        <source>The share of a kernel&apos;s cycles in which each pipe was busy, weighted by duration. Pipes work at once, so the shares overlap. The busiest is the limiting unit.</source>
        <translation>各流水线忙碌的周期占比，按耗时加权。流水线并行工作，因此占比会重叠。最忙的即为瓶颈单元。</translation>
    </message>
    <message>
        <source>The shortest duration that 99% of the kernels do not exceed.</source>
        <translation>99% 的内核都不超过的最短耗时。</translation>
    </message>
    <message>
        <source>The shortest duration that half of the kernels do not exceed.</source>
        <translation>一半的内核都不超过的最短耗时。</translation>
    </message>
    <message>
        <source>The standard deviation across steps.</source>
        <translation>各迭代间的标准差。</translation>
    </message>
    <message>
        <source>The start of the step&apos;s first kernel.</source>
        <translation>该迭代第一个内核的开始时间。</translation>
    </message>
    <message>
        <source>The step&apos;s span on the device, less the bubble.</source>
        <translation>该迭代在设备上的跨度减去气泡时间。</translation>
    </message>
    <message>
        <source>The sum of the durations. Kernels that run at once each count in full.</source>
        <translation>各耗时之和。同时运行的内核各自完整计入。</translation>
    </message>
    <message>
        <source>The summed duration of hcom_receive operations.</source>
        <translation>hcom_receive 操作的耗时总和。</translation>
    </message>
    <message>
        <source>The summed duration of the kernels it launched.</source>
        <translation>它下发的内核的耗时之和。</translation>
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
        <source>The time that these slices spend in the range, added up. Where they overlap, it counts more than once.</source>
        <translation>这些切片在范围内的耗时之和。重叠部分会重复计算。</translation>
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
        <source>The workspace&apos;s graph {name} was not found, so its edits are left out. Open the graph, then open the workspace again.</source>
        <translation>未找到工作区的图 {name}，因此未应用其编辑。请先打开该图，再重新打开工作区。</translation>
    </message>
    <message>
        <source>There is no idle time between kernels to show.</source>
        <translation>内核之间没有可显示的空闲时间。</translation>
    </message>
    <message>
        <source>These kernels have no pipe ratios. On an NPU, record at Level1 with aic_metrics=PipeUtilization.</source>
        <translation>这些内核没有流水线占比。在 NPU 上请以 Level1 并设置 aic_metrics=PipeUtilization 采集。</translation>
    </message>
    <message>
        <source>This capture has no collectives.</source>
        <translation>此采集数据没有集合通信。</translation>
    </message>
    <message>
        <source>This capture has no device kernels.
To record them, add ProfilerActivity.NPU to the profiler&apos;s activities. If they were recorded, open the whole profile folder.</source>
        <translation>此采集数据中没有设备内核。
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
        <source>This capture has no kernels to colour.</source>
        <translation>此采集数据中没有可着色的内核。</translation>
    </message>
    <message>
        <source>This capture has no kernels.</source>
        <translation>此采集数据没有内核。</translation>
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
        <source>This graph had other saved edits. They are kept in {path}: open that file to return to them.</source>
        <translation>此图另有已保存的编辑，现保留在 {path} 中：打开该文件即可恢复。</translation>
    </message>
    <message>
        <source>This was allocated before the capture, so its operator is not in it.</source>
        <translation>此内存在采集前分配，因此采集数据中没有其算子。</translation>
    </message>
    <message>
        <source>Time between kernels in which the device runs no kernel or collective.</source>
        <translation>内核之间设备既不执行内核也不执行集合通信的时间。</translation>
    </message>
    <message>
        <source>Time between the step&apos;s first and last kernel with neither computing nor communication. Copies and event waits count as free.</source>
        <translation>该迭代首末内核之间既无计算也无通信的时间。拷贝和事件等待计为空闲。</translation>
    </message>
    <message>
        <source>Time by name</source>
        <translation>按名称统计耗时</translation>
    </message>
    <message>
        <source>Time in AI CPU kernels while nothing else ran. Reported from 2% of the steps&apos; time.</source>
        <translation>没有其他内核运行时的 AI CPU 内核时间。达到迭代时间的 2% 时报告。</translation>
    </message>
    <message>
        <source>Time in Cast and TransData kernels while nothing else ran. Reported from 3% of the steps&apos; time.</source>
        <translation>没有其他内核运行时的 Cast 和 TransData 内核时间。达到迭代时间的 3% 时报告。</translation>
    </message>
    <message>
        <source>Time in PyTorch&apos;s copy kernels and cuDNN&apos;s layout kernels while nothing else ran. Reported from 3% of the steps&apos; time.</source>
        <translation>没有其他内核运行时，PyTorch 拷贝内核和 cuDNN 布局内核的时间。达到迭代时间的 3% 时报告。</translation>
    </message>
    <message>
        <source>Time in collectives while nothing computed. Reported from 10% of the steps&apos; time.</source>
        <translation>没有计算时的集合通信时间。达到迭代时间的 10% 时报告。</translation>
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
        <source>Time in which at least one compute kernel ran.</source>
        <translation>至少有一个计算内核在运行的时间。</translation>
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
        <source>To {0}</source>
        <translation>到 {0}</translation>
    </message>
    <message>
        <source>Total</source>
        <translation>总计</translation>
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
        <source>Transit</source>
        <translation>传输</translation>
    </message>
    <message>
        <source>Transit (vendor)</source>
        <translation>传输（厂商）</translation>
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
        <source>Unpin (P)</source>
        <translation>取消置顶 (P)</translation>
    </message>
    <message>
        <source>Unpin All Tracks</source>
        <translation>取消全部置顶</translation>
    </message>
    <message>
        <source>Until then your changes are not saved; File &gt; Save Workspace As keeps them.</source>
        <translation>在此之前您的更改不会保存；可用“文件 &gt; 工作区另存为”保留。</translation>
    </message>
    <message>
        <source>Vendor&apos;s figures</source>
        <translation>厂商数据</translation>
    </message>
    <message>
        <source>Votes</source>
        <translation>票数</translation>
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
        <source>Waited less</source>
        <translation>少等待</translation>
    </message>
    <message>
        <source>Waiting for the device, and up to 1 ms of catching up after that, took at least half of the gap.</source>
        <translation>等待设备以及随后至多 1 ms 的追赶占用了空隙的至少一半。</translation>
    </message>
    <message>
        <source>Waiting on the device</source>
        <translation>设备侧等待</translation>
    </message>
    <message>
        <source>Wall</source>
        <translation>实际历时</translation>
    </message>
    <message>
        <source>Warnings</source>
        <translation>警告</translation>
    </message>
    <message>
        <source>Watch temperature and power with npu-smi info during the run. If only this card slows down, have its cooling and power supply checked.</source>
        <translation>运行时用 npu-smi info 观察温度和功耗。若只有这张卡降频，请检查其散热和供电。</translation>
    </message>
    <message>
        <source>Weight data is left out.</source>
        <translation>未包含权重数据。</translation>
    </message>
    <message>
        <source>What If</source>
        <translation>假设编辑</translation>
    </message>
    <message>
        <source>What happened</source>
        <translation>经过</translation>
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
        <source>Which export of this run is read</source>
        <translation>读取本次运行的哪一份导出</translation>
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
        <source>With the gap before it, the step took over 10% longer than the median step.</source>
        <translation>连同之前的间隙，该迭代比迭代中位数长 10% 以上。</translation>
    </message>
    <message>
        <source>Workspaces</source>
        <translation>工作区</translation>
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
        <source>Zoom to kernel</source>
        <translation>缩放到内核</translation>
    </message>
    <message>
        <source>added</source>
        <translation>新增</translation>
    </message>
    <message>
        <source>after a gap of {0}</source>
        <translation>此前间隔 {0}</translation>
    </message>
    <message>
        <source>and {0} more</source>
        <translation>另有 {0} 条</translation>
    </message>
    <message>
        <source>faster</source>
        <translation>变快</translation>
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
        <source>no task</source>
        <translation>无任务</translation>
    </message>
    <message>
        <source>noise</source>
        <translation>噪声</translation>
    </message>
    <message>
        <source>not checked</source>
        <translation>未检查</translation>
    </message>
    <message>
        <source>npuscope met a fault of its own. You can go on working.</source>
        <translation>npuscope 自身出现了故障。你可以继续工作。</translation>
    </message>
    <message>
        <source>p99</source>
        <translation>p99</translation>
    </message>
    <message>
        <source>passed</source>
        <translation>通过</translation>
    </message>
    <message>
        <source>removed</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>same</source>
        <translation>不变</translation>
    </message>
    <message>
        <source>slower</source>
        <translation>变慢</translation>
    </message>
    <message>
        <source>the demo</source>
        <translation>演示数据</translation>
    </message>
    <message>
        <source>the median of {0:,}</source>
        <translation>{0:,} 个迭代的中位数</translation>
    </message>
    <message>
        <source>the picture was not stored</source>
        <translation>图片未能保存</translation>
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
        <source>then a gap of {0}</source>
        <translation>随后间隔 {0}</translation>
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
        <source>unnamed graph</source>
        <translation>未命名的图</translation>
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
        <source>{0:.1%} exposed.</source>
        <translation>{0:.1%} 未掩盖。</translation>
    </message>
    <message>
        <source>{0} (not recorded)</source>
        <translation>{0}（未记录）</translation>
    </message>
    <message>
        <source>{0} after the start of the capture
{1} ns on its own clock</source>
        <translation>采集开始后 {0}
原始时钟 {1} ns</translation>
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
        <source>{0} deeper rows: click to unfold</source>
        <translation>还有 {0} 层：点击展开</translation>
    </message>
    <message>
        <source>{0} exposed communication</source>
        <translation>未掩盖通信 {0}</translation>
    </message>
    <message>
        <source>{0} free</source>
        <translation>空闲 {0}</translation>
    </message>
    <message>
        <source>{0} hidden</source>
        <translation>已隐藏 {0} 条</translation>
    </message>
    <message>
        <source>{0} in view</source>
        <translation>视图范围 {0}</translation>
    </message>
    <message>
        <source>{0} of {1}</source>
        <translation>{0} / {1}</translation>
    </message>
    <message>
        <source>{0}, for {1}</source>
        <translation>{0}，持续 {1}</translation>
    </message>
    <message>
        <source>{at:,} of {count:,}</source>
        <translation>{at:,} / {count:,}</translation>
    </message>
    <message>
        <source>{count:,} found</source>
        <translation>找到 {count:,} 个</translation>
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
        <source>{count:,} nodes</source>
        <translation>{count:,} 个节点</translation>
    </message>
    <message>
        <source>{count} notes</source>
        <translation>{count} 条说明</translation>
    </message>
    <message>
        <source>{count} of {total} what-if edits no longer apply. The first: {reason}</source>
        <translation>{total} 项假设编辑中有 {count} 项已不适用。第一项：{reason}</translation>
    </message>
    <message>
        <source>{count} problems elsewhere</source>
        <translation>其他位置有 {count} 个问题</translation>
    </message>
    <message>
        <source>{count} warnings</source>
        <translation>{count} 条警告</translation>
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
        <source>{matched:,} of {all:,} kernels matched ({percent}%)</source>
        <translation>{all:,} 个内核中已匹配 {matched:,} 个（{percent}%）</translation>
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
        <translation>{name} · 内核：{count:,} · 中位数：{median} · 离群：{outliers:,}</translation>
    </message>
    <message>
        <source>{other} does not match: {file} was made for {name}, which has other content. Where is your copy of that?</source>
        <translation>{other} 不匹配：{file} 对应的是 {name}，两者内容不同。您的副本在哪里？</translation>
    </message>
    <message>
        <source>{share:.1%} of the steps&apos; time, which is no finding by the rule.</source>
        <translation>占迭代时间的 {share:.1%}，按规则不构成问题。</translation>
    </message>
    <message>
        <source>{side}, step {step}</source>
        <translation>{side}，迭代 {step}</translation>
    </message>
    <message>
        <source>{size}, from {origin}.</source>
        <translation>{size}，来自{origin}。</translation>
    </message>
    <message>
        <source>{slices:,} slices · {kernels:,} kernels</source>
        <translation>{slices:,} 个切片 · {kernels:,} 个内核</translation>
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
        <source>{text}; other nodes share it: {count:,}</source>
        <translation>{text}；另有 {count:,} 个节点共用</translation>
    </message>
    <message>
        <source>{time} (clock skew)</source>
        <translation>{time}（时钟偏差）</translation>
    </message>
    <message>
        <source>{time} idle before {name}</source>
        <translation>{name} 之前空闲 {time}</translation>
    </message>
    <message>
        <source>{time} in 1 kernel</source>
        <translation>1 个内核，共 {time}</translation>
    </message>
    <message>
        <source>{time} in 1 slice</source>
        <translation>1 个切片，共 {time}</translation>
    </message>
    <message>
        <source>{time} in {count:,} kernels</source>
        <translation>{count:,} 个内核，共 {time}</translation>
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
        <translation>内核在 {low:.0f} MHz 下运行 {time}</translation>
    </message>
    <message>
        <source>{title} (log scale)</source>
        <translation>{title}（对数刻度）</translation>
    </message>
    <message>
        <source>±</source>
        <translation>±</translation>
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
    <message>
        <source>‹ Back to groups</source>
        <translation>‹ 返回分组</translation>
    </message>
</context>
</TS>
