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
ONE_PAUSE = translatable(
    "Open this pause, and take the host's work there out of the step, or move it to another thread."
)
WORK_AFTER_WAITS = translatable(
    "Shorten the host's work in the gap first. Removing the synchronisation alone gains no more "
    "than the time of its calls."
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
LATE_PEER = translatable(
    "The peer came late, and may itself have been waiting. Compare all ranks (the Ranks page or "
    "npuscope ranks) to see where the delay starts, then see what that rank did before the "
    "collective."
)
LATE_RANK = translatable(
    "Another rank came late, and this capture does not say which. Compare all ranks (the Ranks "
    "page or npuscope ranks): the late one has the shortest collectives."
)
FIRST_WAIT = translatable(
    "Compare all ranks (the Ranks page or npuscope ranks) to see where the delay starts: the "
    "peer may itself have been waiting. Most of this wait is in the first collective, which also "
    "holds the time between the starts of the ranks' profilers, so confirm it over several steps."
)
PIPELINE = translatable(
    "This stage waits for another. Compare all ranks (the Ranks page or npuscope ranks) to see "
    "which stage is slow. Balance the layers between the stages, and use more micro-batches."
)
SENDS_AND_RECEIVES = translatable(
    "A send or a receive lasts until the other side is ready. Compare all ranks (the Ranks page or "
    "npuscope ranks) to see what that side was doing. Post them early, with isend and irecv, "
    "and compute meanwhile."
)
TRANSFERS = translatable(
    "Overlap these collectives with computing (async_op=True, gradient buckets, parameter "
    "prefetch), and send fewer, larger messages. Compare the bus bandwidth with what the links "
    "are rated for."
)
SMALL_COLLECTIVES = translatable(
    "Each collective has a fixed cost, which outweighs so little data. Merge them into fewer, "
    "larger ones: use larger buckets or a larger batch, or gather the values into one tensor."
)
FIRST_COLLECTIVE = translatable(
    "Most of this time is in the first collective, which also holds the time between the starts of "
    "the ranks' profilers. Record several steps, judge the later ones, and compare all ranks (the "
    "Ranks page or npuscope ranks)."
)
SHORTER_WAITS = translatable(
    "This time is in neither a collective's longest wait nor its transfers. Look at the planes "
    "under these collectives in the timeline, and compare all ranks (the Ranks page or npuscope "
    "ranks)."
)
NPU_COMMUNICATION = translatable(
    "Compare all ranks (the Ranks page or npuscope ranks) to see who came late to each "
    "collective. To see HCCL's waits and transfers in one capture, record at Level1 and open the "
    "whole output folder."
)
GPU_COMMUNICATION = translatable(
    "An NCCL kernel both waits for the other ranks and moves the data. Compare all ranks (the "
    "Ranks page or npuscope ranks) to tell the two apart."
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
    "Watch the temperature and power of every card with npu-smi info during the run, and have the "
    "cooling and power supply of those that slow down checked."
)
BELOW_PEAK = translatable(
    "See these operators under Efficiency on the Kernels page. Try larger or better aligned "
    "shapes, a 16-bit type, or a newer kernel. Not every shape can reach 60%."
)
