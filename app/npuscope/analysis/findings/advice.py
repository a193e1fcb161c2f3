"""The next step that each finding suggests."""

from npuscope.model.translation import translatable

NPU_LAUNCHES = translatable(
    "The host launches many small kernels more slowly than they run. Launch fewer: use fused "
    "operators, a larger batch or graph mode (TorchAir), and try TASK_QUEUE_ENABLE=2 and "
    "CPU_AFFINITY_CONF=1. Profiling slows the host too, so confirm at Level0 without stacks."
)
GPU_LAUNCHES = translatable(
    "The host launches many small kernels more slowly than they run. Launch fewer: use "
    "torch.compile, CUDA graphs or a larger batch. Profiling slows the host too, so confirm "
    "without stacks and shapes."
)
LONG_PAUSES = translatable(
    "A few long pauses hold most of this time. Open the longest, and take the host's work there "
    "out of the step, or move it to another thread."
)
PAUSES_AND_LAUNCHES = translatable(
    "Part of this time is in a few long pauses: open the longest, and take the host's work there "
    "out of the step. The rest is many small kernels that are launched more slowly than they run: "
    "use fused operators, a larger batch or a graph."
)
EARLIER_WORK = translatable(
    "The first kernels were launched long before they ran. The device was probably busy with work "
    "from before the recording, which the profiler leaves out, so this time is no loss. Record "
    "several steps, and judge the later ones."
)
UNSEEN_WORK = translatable(
    "These kernels had been launched, and waited for something that the capture does not show: an "
    "event, another process on the device, or kernels that were not recorded. The host is not the "
    "cause. Open the longest gap, and look at the other streams."
)
DISPATCH = translatable(
    "The kernels are so short that the device's pause between two of them adds up. Fuse them, or "
    "use a larger batch."
)
RECORD_THE_HOST = translatable(
    "The capture does not link these kernels to their launches, so it cannot tell why the device "
    "was idle. Record the CPU too, and open the whole output folder, with its trace or database."
)
SCHEDULER = translatable(
    "Most of this time lies between steps, where the server schedules requests and prepares "
    "inputs. Let that overlap the model: turn on vLLM's --async-scheduling, or SGLang's overlap "
    "scheduler."
)
NPU_JIT = translatable(
    "These operators go through aclop, which compiles each new shape and is slow to launch. Call "
    "torch_npu.npu.set_compile_mode(jit_compile=False), and set "
    "torch_npu.npu.config.allow_internal_format = False, so that the prebuilt aclnn kernels run."
)
RECOMPILATION = translatable(
    "Kernels are compiled in most steps, so warming up does not help. Pad the inputs to a few "
    "fixed shapes, or compile for dynamic ones."
)
WARM_UP = translatable(
    "Kernels were compiled or loaded on first use. Run more steps before the profiler starts, "
    "with every input shape."
)
DATA_LOADING = translatable(
    "The next batch is not ready in time. Raise the DataLoader's num_workers, set "
    "persistent_workers=True and pin_memory=True, and decode or augment the data beforehand."
)
GC = translatable(
    "Call gc.freeze() once the model is built, or turn the collector off and run it by hand every "
    "few hundred steps."
)
COPY = translatable(
    "Copy from pinned memory with non_blocking=True, and fetch the next batch on a second stream "
    "while this one computes."
)
STEP_SYNCHRONISATION = translatable(
    "The host waits for the device once or twice a step, and so cannot run ahead. Remove that "
    "synchronize(), or read values such as the loss only every few steps."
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
