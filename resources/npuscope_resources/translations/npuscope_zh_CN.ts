<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
<context>
    <name>CaptureBar</name>
    <message>
        <source>Synthetic</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Generated data: no device recorded these times.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rank</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Read from</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Which export of this run is read</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Load receipt…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>1 warning</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{count} warnings</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>1 problem elsewhere</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{count} problems elsewhere</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>1 note</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{count} notes</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>ColumnChooser</name>
    <message>
        <source>Kernel</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Shapes</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>PMU</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Links</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{0} (not recorded)</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>Crumbs</name>
    <message>
        <source>{count:,} graphs</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>unnamed graph</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{name} (detached)</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>… and {count:,} more: double-click their owners</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>Details</name>
    <message>
        <source>Track</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>None: the timeline lacks this kernel</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Arguments</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Shapes</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Call stack, innermost first</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Category</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Self time</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Start</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Absolute</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Duration</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Kernel</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Nodes: {count:,}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Group</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Main node</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Time in the whole capture</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Time in step {step}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{time} in 1 kernel</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{time} in {count:,} kernels</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No task</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{time} in 1 slice</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{time} in {count:,} slices</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Not recorded</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Device</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Host</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{text}; other nodes share it: {count:,}</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>DetailsPanel</name>
    <message>
        <source>Click a slice, a kernel or a node.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Details not available</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>EditDialog</name>
    <message>
        <source>What-If Edit</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Its output:</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>FailureBar</name>
    <message>
        <source>Dismiss</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>FilterDialog</name>
    <message>
        <source>Filter kernels</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Column</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>At least</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>At most</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Contains</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Every word must occur, in upper or lower case.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Type a number in either field, or in both.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Type a time such as 500ns, 10us or 1.5ms. A bare number is µs.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>“{0}” cannot be read. {1}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No value lies in this range: the first bound is the larger.</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>Graph</name>
    <message>
        <source>Host time</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Device time</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{side}, step {step}</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>GraphCommands</name>
    <message>
        <source>&amp;Unfold</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>F&amp;old</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Unfold All</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Fold All</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Leave Subgraph</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Neighbours Only</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Heaviest &amp;Path</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Hub Edges</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Hide Cast and &amp;TransData</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Hide &amp;Constants</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Hide &amp;Memory Plumbing</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>GraphControls</name>
    <message>
        <source>Graph and stage</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Step</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Colour by</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Device time</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Host time</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Node type</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Show</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Launch graph</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>All steps</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Step {name}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{stage} · graph {id}</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>GraphEditing</name>
    <message>
        <source>Save Graph &amp;As…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>What If</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Bypass</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Remove</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Input {port}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Output {port}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Insert Be&amp;fore</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Insert &amp;After</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Re&amp;wire</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Re&amp;place…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Move to Graph…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Control Edges</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Copy Incoming to…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Move Incoming to…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Copy Outgoing to…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Move Outgoing to…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Type of the new node:</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Graph:</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Node:</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Undo</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Re&amp;do</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Save Graph As (without weight data)</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>ge_proto text (*.txt)</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Saving {path}…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Saved {path}, without weight data.</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>GraphFooter</name>
    <message>
        <source>Execution order, not data flow. For a GE graph, run with DUMP_GE_GRAPH=2 DUMP_GRAPH_FORMAT=ge_proto and drop the dump here.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Synthetic</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A generated graph, not a dump of a real model.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>What-if</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Edited here. The file and the times are unchanged.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>About…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>1 warning</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{count} warnings</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Execution order, not data flow</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Heaviest path {time}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Neighbours only</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>1 node</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{count:,} nodes</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{count:,} hidden</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Drop its profile here to see times</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Link to the profile</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>File</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>About this graph</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No kernels to match</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{matched:,} of {all:,} kernels matched ({percent}%)</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>GraphPanel</name>
    <message>
        <source>&amp;Find Node</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Next Match</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Previous Match</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Enlarge</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Shrink</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Fit Graph</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Select Nothing</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Export as PN&amp;G…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Export as S&amp;VG…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>About This Graph…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Open another stage</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This ends your what-if edits. Graph &gt; Save Graph As keeps them.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Discard Edits</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Laying out the graph…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{name} is hidden. The graph&apos;s Show menu brings it back.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Enter {name}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Copy Name</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>GraphView</name>
    <message>
        <source>{title} (log scale)</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>no task</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{path} cannot be written: {cause}. Choose another place, or free some space.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>the picture was not stored</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Graph</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Double-click to fold</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Links not shown: {count}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Double-click to unfold</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Double-click to enter a subgraph</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>Job</name>
    <message>
        <source>Unexpected error: </source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>KernelColumn</name>
    <message>
        <source>Step</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Device</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Stream</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Name</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Op type</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Core</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Start</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Duration</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Wait</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Blocks</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Mix blocks</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Input shapes</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Input types</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Input formats</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Output shapes</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Output types</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Output formats</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Attributes</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Kind</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Task id</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Model id</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Context id</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Op state</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>HF32 eligible</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Slice</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Launch slice</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Operator slice</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Count</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Total</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Share</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Min</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Median</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Max</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{0} after the start of the capture
{1} ns on its own clock</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>KernelPanel</name>
    <message>
        <source>‹ Back to groups</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Columns</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Open a capture to list its kernels.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>This capture has no device kernels.
To record them, add ProfilerActivity.NPU to the profiler&apos;s activities. If they were recorded, open the whole profile folder.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Reading the kernels…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No kernel matches these filters.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Reading columns… {0:.0%}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Kernels: {0:,}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Kernels: {0:,} of {1:,}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Total: {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Groups: {0:,}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>A filter hides the selected kernel.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The selected kernel is in the marked group.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Show its kernels</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Zoom to kernel</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Only rows with this value</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Copy cell</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Copy rows</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Filter on this column…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Hide this column</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>MainWindow</name>
    <message>
        <source>&amp;File</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Open File…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Open &amp;Folder…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Open &amp;Recent</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Open &amp;Demo</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Load Receipt…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Close</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Quit</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Panels</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Theme</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Follow the &amp;System</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Light</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Dark</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Timeline</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Graph</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Close Graph</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>&amp;Reset Layout</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Open File</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Captures and graphs</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>All files (*)</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Open Folder</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Clear List</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>Notice</name>
    <message>
        <source>Show its row</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>Opener</name>
    <message>
        <source>{name} and {count} more</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>the demo</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>Panels</name>
    <message>
        <source>&amp;Show Graph</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Side by Si&amp;de</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Show the graph and the timeline at once</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Timeline</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Graph</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Kernels</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Details</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Hide. View &gt; Panels shows it again.</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>PictureExport</name>
    <message>
        <source>Saved {path}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Saving {path}…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Export Graph</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>Pointer</name>
    <message>
        <source>Instant</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The longest of {0} slices here; zoom in to see them all</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>ProgressRow</name>
    <message>
        <source>Cancel</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Opening {name}…</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>QueryControls</name>
    <message>
        <source>Search name, type, shape</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>No grouping</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>By op type</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>By name</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>By name + shape</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>By core</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>All steps</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>All kinds</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Compute</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Communication</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>In view</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Only kernels in the time range that the timeline shows</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Filter…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Filter on any column, such as a duration over 10us</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Step {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Remove the filter: {0}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{0} contains “{1}”</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>(none)</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>Receipt</name>
    <message>
        <source>Rank</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Device</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Host</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Database</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Text files</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{form}, older: {when}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{name} (synthetic)</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{slices:,} slices · {kernels:,} kernels</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Warnings</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Notes</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Load receipt</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>ReceiptDialog</name>
    <message>
        <source>Slices</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Kernels</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Flows: {kind}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Counter samples</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Steps</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Length</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Read from</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Files used</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Tables exported with them</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Left out, outside this capture</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Facts</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Contents</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>RecordTable</name>
    <message>
        <source>Copy</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Export as CSV…</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rows written to {0}: {1:,}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Nothing was copied: the limit is {0:,} rows. Export them instead.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Export as CSV</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>CSV files (*.csv)</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>ResultModel</name>
    <message>
        <source>From the start of the capture</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Of the total duration of the kernels that match the filters</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The shortest duration that half of the kernels do not exceed</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The shortest duration that 99% of the kernels do not exceed</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>SearchField</name>
    <message>
        <source>Find name or type</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Previous match (Shift+Enter)</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Next match (Enter)</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{count:,} found</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{at:,} of {count:,}</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>SectionsDialog</name>
    <message>
        <source>Close</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Copy All</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>SectionsView</name>
    <message>
        <source>Copy All</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>… and {count:,} more: use Copy All</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>… and {count:,} more characters: use Copy All</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>Stage</name>
    <message>
        <source>No graph is shown. Open one, then export it.</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>Timeline</name>
    <message>
        <source>Host</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Device</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{0} in view</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>{0} deeper rows: click to unfold</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Planes</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>TimelinePanel</name>
    <message>
        <source>Timeline</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Zoom In</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Zoom Out</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Pan Left</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Pan Right</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Fit Selection or All</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Reset Zoom</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Clear Selection</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Expand All Tracks</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Collapse All Tracks</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>Transfer</name>
    <message>
        <source>Exporting %p%</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>The export was cancelled. No file was written.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Nothing was copied: the limit is {0:,} rows. Export them instead.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rows copied: {0:,}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Rows written to {0}: {1:,}</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Export as CSV</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>CSV files (*.csv)</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Export…</source>
        <translation type="unfinished"></translation>
    </message>
</context>
<context>
    <name>WelcomePage</name>
    <message>
        <source>Drop a capture here</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Recent</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>It is only read, and never leaves this computer.</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Profiler folder</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>*_ascend_pt, PROF_*, or a folder of ranks</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Database</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Trace</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>trace_view.json, msprof*.json, a PyTorch trace</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>Kernel table</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>GE graph</source>
        <translation type="unfinished"></translation>
    </message>
    <message>
        <source>ge_proto*.txt, ge_onnx*.pbtxt, *.om, or a dump folder</source>
        <translation type="unfinished"></translation>
    </message>
</context>
</TS>
