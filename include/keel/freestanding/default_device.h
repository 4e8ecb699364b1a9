/* --device-as-default-execution-space */
#pragma clang force_cuda_host_device begin
