"""The next step that each finding suggests."""

from npuscope.model.translation import translatable

NPU_LAUNCH = translatable(
    "See what the host did in the longest gaps. If it compiled or loaded kernels, warm up for "
    "longer. If it loaded data, add loader workers. If it ran GC, call gc.freeze(). If the "
    "gaps are many and short, launch fewer kernels: use fused operators or graph mode (TorchAir), "
    "and try TASK_QUEUE_ENABLE=2 and CPU_AFFINITY_CONF=1. Profiling slows the host too, so "
    "confirm at Level0 without stacks."
)
GPU_LAUNCH = translatable(
    "See what the host did in the longest gaps. If it compiled or loaded kernels, warm up for "
    "longer. If it loaded data, add loader workers. If it ran GC, call gc.freeze(). If the "
    "gaps are many and short, launch fewer kernels: use torch.compile, CUDA graphs or a larger "
    "batch. Profiling slows the host too, so confirm without stacks and shapes."
)
NPU_COMMUNICATION = translatable(
    "Compare wait and transit in the Communication panel. If wait leads, another rank is late: "
    "open the rank that waits least. If transit leads, overlap the collectives with computing, "
    "merge small ones, and try a larger HCCL_BUFFSIZE."
)
GPU_COMMUNICATION = translatable(
    "An NCCL kernel also waits for the other ranks, so compare them: the rank with the shortest "
    "collective is the late one. If all are alike, overlap the collectives with computing "
    "(async_op=True, DDP's bucket_cap_mb, FSDP's prefetch). For SendRecv in a pipeline, "
    "balance the stages or use more micro-batches."
)
AI_CPU = translatable(
    "Look at these kernels' input types: INT64 and DOUBLE often have no AI Core version. Change "
    "the type, or replace the operator, such as indexed assignment with torch.where."
)
NPU_CONVERSION = translatable(
    "Follow these kernels to their operators. For Cast, keep neighbouring operators in one data "
    "type. For TransData, compare the input and output formats, and try "
    "torch_npu.npu.config.allow_internal_format = False."
)
GPU_CONVERSION = translatable(
    "Follow these kernels to their operators. Remove needless .to() and .contiguous() calls, "
    "and use channels_last for convolutions."
)
NPU_SYNCHRONISATION = translatable(
    "Take .item(), .cpu(), nonzero() and tests of a tensor's value out of the step, or read the "
    "values once every few steps. Check that ASCEND_LAUNCH_BLOCKING is not set."
)
GPU_SYNCHRONISATION = translatable(
    "Take .item(), .cpu(), nonzero() and tests of a tensor's value out of the step; "
    'torch.cuda.set_sync_debug_mode("warn") names them. Check that CUDA_LAUNCH_BLOCKING is '
    "not set.",
)
FREQUENCY = translatable(
    "Watch temperature and power with npu-smi info during the run. If only this card slows "
    "down, have its cooling and power supply checked."
)
