<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-npuscope-profile">
    <comment>NPU or GPU profile</comment>
    <icon name="npuscope"/>
    <glob pattern="ascend_pytorch_profiler*.db" weight="80"/>
    <glob pattern="ascend_mindspore_profiler*.db" weight="80"/>
    <glob pattern="msprof_*.db" weight="80"/>
    <glob pattern="msprof_*.json" weight="80"/>
    <glob pattern="trace_view.json" weight="80"/>
    <glob pattern="*.pt.trace.json" weight="80"/>
    <glob pattern="*.pt.trace.json.gz" weight="80"/>
    <glob pattern="*.npusummary" weight="80"/>
  </mime-type>
  <mime-type type="application/x-npuscope-workspace">
    <comment>npuscope workspace</comment>
    <icon name="npuscope"/>
    <glob pattern="*.npuscope" weight="80"/>
  </mime-type>
</mime-info>
