"""A synthetic profile database with every known table and column, and no value used twice."""

from itertools import count

from tests.support.databases import EPOCH_NS, OP, PID, Profile, global_tid, span

DEVICE, RANK, TID = 3, 11, 71
AT_NS = EPOCH_NS + 150_000

_TRAFFIC = {
    way + name: unit
    for way in ("rx", "tx")
    for name, unit in (
        ("PacketRate", "1/s"), ("ByteRate", "B/s"), ("Packets", ""), ("Bytes", "B"),
        ("Errors", ""), ("Dropped", ""),
    )
} | {"bandwidth": "B/s"}  # fmt: skip
_PCIE = {
    way + kind + figure: "B/s"
    for way in ("tx", "rx")
    for kind in ("Post", "Nonpost", "Cpl")
    for figure in ("Min", "Max", "Avg")
}
_LEVELS = dict.fromkeys(("readBwLevel", "writeBwLevel", "readOstLevel", "writeOstLevel"), "")
_TOTALS = dict.fromkeys(("totalAllocated", "totalReserved", "totalActive"), "B")
# (table, other columns, the lanes' group, how their names begin, the unit of each value column)
COUNTERS = (
    ("MEMORY_RECORD", {"component": "PTA", "streamPtr": 572920208}, "Memory", "PTA", _TOTALS),
    ("MEMORY_RECORD", {"component": "GE"}, "Memory", "GE", _TOTALS),
    ("MEMORY_RECORD", {"component": "PTA+GE"}, "Memory", "PTA+GE", _TOTALS),
    (
        "NPU_OP_MEM",
        {"operatorName": "Workspace_9", "component": "GE", "type": "release",
         "addr": 20617629794304, "size": 51445760, "globalTid": global_tid(74)},
        "Operator memory", "GE", {"totalAllocate": "B", "totalReserve": "B"},
    ),
    ("NPU_MEM", {"type": "app"}, "NPU MEM", "app", {"ddr": "B", "hbm": "B"}),
    ("NPU_MODULE_MEM", {"moduleId": 7}, "Module memory", "RUNTIME", {"totalReserved": "B"}),
    ("AICORE_FREQ", {"dieId": 1}, "AI Core Freq", "Die 1", {"freq": "MHz"}),
    (
        "SAMPLE_PMU_TIMELINE", {"coreId": 12, "coreType": "AIV"}, "AI Core samples", "AIV Core 12",
        {"totalCycle": "", "usage": "", "freq": "MHz"},
    ),
    ("HBM", {"hbmId": 2, "type": "write"}, "HBM", "HBM 2 write", {"bandwidth": "B/s"}),
    (
        "LLC", {"llcId": 4, "mode": "read"}, "LLC", "LLC 4 read",
        {"hitRate": "%", "throughput": "B/s"},
    ),
    ("DDR", {}, "DDR", "", {"read": "B/s", "write": "B/s"}),
    ("ACC_PMU", {"accId": 5}, "Acc PMU", "Acc 5", _LEVELS),
    ("SOC_BANDWIDTH_LEVEL", {}, "Stars Soc Info", "", {"l2BufferBwLevel": "", "mataBwLevel": ""}),
    ("QOS", {"eventName": "AIC_DAT", "dieId": 1}, "QoS", "Die 1 AIC_DAT", {"bandwidth": "B/s"}),
    ("HCCS", {}, "HCCS", "", {"txThroughput": "B/s", "rxThroughput": "B/s"}),
    ("PCIE", {}, "PCIe", "", _PCIE),
    ("NIC", {"funcId": 6}, "NIC", "Port 6", _TRAFFIC),
    ("ROCE", {"funcId": 8}, "RoCE", "Port 8", _TRAFFIC),
    ("NETDEV_STATS", {}, "Network device", "", {"macTxByte": "B", "macTxPfcPkt": ""}),
    ("SIO", {"name": "die 0"}, "SIO", "die 0", {"reqRx": "B/s"}),
    ("UB", {"portId": 9}, "UB", "Port 9", {"rxPortBandWidth": "B/s"}),
    ("CPU_USAGE", {"cpuId": 13}, "Host CPU", "CPU 13", {"usage": "%"}),
    ("HOST_MEM_USAGE", {}, "Host memory", "", {"usage": "%"}),
    ("HOST_DISK_USAGE", {}, "Host disk", "", {"usage": "%", "readRate": "B/s", "writeRate": "B/s"}),
    ("HOST_NETWORK_USAGE", {}, "Host network", "", {"usage": "%", "speed": "B/s"}),
)  # fmt: skip


def whole_profile():
    p = Profile()
    for part in (_descriptions, _host, _device, _memory_and_counters):
        part(p)
    return p


def _us(start_us, end_us):
    return span(start_us * 1000, end_us * 1000)


def _descriptions(p):
    p.add("NPU_INFO", id=DEVICE, name="Synthetic910")
    p.add("HOST_INFO", hostUid="3538958389648580163", hostName="synthetic-host")
    p.add("RANK_DEVICE_MAP", rankId=RANK, deviceId=DEVICE)
    p.add("SESSION_TIME_INFO", startTimeNs=EPOCH_NS, endTimeNs=EPOCH_NS + 2_000_000)
    p.add("META_DATA", name="SCHEMA_VERSION", value="1.2.0")
    p.add("META_DATA", name="ENV_VARIABLES", value='{"HCCL_RDMA_TC": "132"}')
    p.add("STEP_TIME", id=50, **_us(1, 999))
    for table, names in {
        "API_TYPE": {10000: "node", OP: "op"},
        "HCCL_DATA_TYPE": {3: "FP16", 11: "BFP16"},
        "HCCL_LINK_TYPE": {5: "HCCS_SW"},
        "HCCL_TRANSPORT_TYPE": {2: "LOCAL"},
        "HCCL_RDMA_TYPE": {1: "RDMA_SEND_PAYLOAD"},
        "MSTX_EVENT_TYPE": {2: "start/end"},
        "MEMCPY_OPERATION": {1: "host to device"},
        "MODULE": {7: "RUNTIME"},
    }.items():
        for number, name in names.items():
            p.add(f"ENUM_{table}", id=number, name=name)


def _host(p):
    p.operator(
        "aten::mm", 10_000, 90_000, TID, connections=[601], stack=["net.py(8): forward", "main"],
        sequenceNumber=4242, fwdThreadId=17, inputShapes="2,3;\r\n3,5", inputDtypes="float;\r\nint",
    )  # fmt: skip
    p.call("launch", 35_000, 70_000, tid=72, connection=601)
    p.event(
        "MSTX_EVENTS", **_us(100, 180), eventType=2, rangeId=31, category=32, message="loading",
        globalTid=global_tid(TID), endGlobalTid=global_tid(73), domainId="io", connectionId=603,
    )  # fmt: skip
    p.add("GC_RECORD", **_us(200, 260), globalTid=global_tid(TID))
    p.event("OSRT_API", **_us(300, 370), globalTid=global_tid(TID), name="futex")


def _device(p):
    def task(number, start_us, kind, connection=-1):
        p.event(
            "TASK", **_us(start_us, start_us + 80), deviceId=DEVICE, connectionId=connection,
            globalTaskId=700 + number, globalPid=PID, taskType=kind, contextId=20 + number,
            streamId=40 + number, taskId=800 + number, modelId=90 + number,
        )  # fmt: skip
        return 700 + number

    kernel = task(1, 100, "KERNEL_MIX_AIC", 601)
    p.event(
        "COMPUTE_TASK_INFO", name="MatMul_1", globalTaskId=kernel, blockNum=24, mixBlockNum=48,
        taskType="MIX_AIC", opType="MatMulV2", inputFormats="ND;NZ", inputDataTypes="FLOAT;INT8",
        inputShapes='"2,3;3,5"', outputFormats="NCHW", outputDataTypes="BF16",
        outputShapes='"2,5"', attrInfo="transpose:1", opState="dynamic", hf32Eligible="YES",
        gridDim="4,2,1", blockDim="8,8,1",
    )  # fmt: skip
    p.pmu(kernel, aic_mac_time=1500, aic_mac_ratio=0.625)
    p.event(
        "COMMUNICATION_OP", opName="hcom_allReduce_1", **_us(400, 600), connectionId=602,
        groupName="world", opId=55, relay=1, retry=2, dataType=11, algType="MESH-RING",
        count=4097000, opType="hcom_allReduce_", deviceId=DEVICE, rankSize=16,
    )  # fmt: skip
    p.event(
        "COMMUNICATION_TASK_INFO", name="hcom_allReduce_1", globalTaskId=task(2, 410, "SDMA", 602),
        taskType="Reduce_Inline", planeId=6, groupName="world", notifyId=9001, rdmaType=1,
        srcRank=14, dstRank=15, transportType=2, size=65536, dataType=3, linkType=5, opId=55,
        isMaster=1, bandwidth=1250.5,
    )  # fmt: skip
    p.event(
        "COMMUNICATION_SCHEDULE_TASK_INFO", name="allreduceAicpuKernel", taskType="AI_CPU",
        globalTaskId=task(3, 500, "KERNEL_AICPU"), opType="HcclAicpu",
    )  # fmt: skip
    p.add("MEMCPY_INFO", globalTaskId=task(4, 620, "MEMCPY_ASYNC"), size=12288, memcpyOperation=1)
    task(5, 190, "MSTX", 603)
    p.event("CCU", globalTaskId=706, **_us(700, 790), name="LoopGroup", args='{"Die Id": 1}')
    p.event("DPU_TASK", globalTaskId=707, **_us(800, 870), opName="dpuSend", args='{"Peer": 2}')
    for kind, (start_us, end_us) in enumerate(((100, 180), (400, 600), (401, 599), (181, 399))):
        p.add("OVERLAP_ANALYSIS", id=61 + kind, deviceId=DEVICE, **_us(start_us, end_us), type=kind)


def _memory_and_counters(p):
    p.event(
        "OP_MEMORY", name="aten::empty", streamPtr=572920208, deviceId=DEVICE, size=19268096,
        allocationTime=EPOCH_NS + 20_000, releaseTime=EPOCH_NS + 520_000,
        activeReleaseTime=EPOCH_NS + 530_000, duration=500_000, activeDuration=510_000,
        allocationTotalAllocated=5001, allocationTotalReserved=5002, allocationTotalActive=5003,
        releaseTotalAllocated=5004, releaseTotalReserved=5005, releaseTotalActive=5006,
    )  # fmt: skip
    for metric, value in (("aiv_vec_ratio", 0.375), ("aiv_mte2_ratio", 0.125)):
        p.event(
            "SAMPLE_PMU_SUMMARY", deviceId=DEVICE, coreId=12, coreType="AIV", metric=metric,
            value=value,
        )  # fmt: skip
    numbers = count(1)
    for table, others, family, _, units in COUNTERS:
        time = "timestamp" if table == "MEMORY_RECORD" else "timestampNs"
        device = {} if family.startswith("Host") else {"deviceId": DEVICE}
        values = {column: next(numbers) + 0.25 for column in units}
        p.event(table, **{time: AT_NS}, **device, **others, **values)
