/* Made by keel-headers from the API's table. Do not edit. */
// clang-format off
#pragma once

#include "../vector_types.h"

#define cuArray3DCreate cuArray3DCreate_v2
#define cuArray3DGetDescriptor cuArray3DGetDescriptor_v2
#define cuArrayCreate cuArrayCreate_v2
#define cuArrayGetDescriptor cuArrayGetDescriptor_v2
#define cuCtxCreate cuCtxCreate_v2
#define cuCtxDestroy cuCtxDestroy_v2
#define cuCtxPopCurrent cuCtxPopCurrent_v2
#define cuCtxPushCurrent cuCtxPushCurrent_v2
#define cuDevicePrimaryCtxRelease cuDevicePrimaryCtxRelease_v2
#define cuDevicePrimaryCtxReset cuDevicePrimaryCtxReset_v2
#define cuDevicePrimaryCtxSetFlags cuDevicePrimaryCtxSetFlags_v2
#define cuDeviceTotalMem cuDeviceTotalMem_v2
#define cuEventDestroy cuEventDestroy_v2
#define cuGetProcAddress cuGetProcAddress_v2
#define cuGraphAddKernelNode cuGraphAddKernelNode_v2
#define cuGraphExecKernelNodeSetParams cuGraphExecKernelNodeSetParams_v2
#define cuGraphExecUpdate cuGraphExecUpdate_v2
#define cuGraphInstantiate cuGraphInstantiateWithFlags
#define cuGraphKernelNodeGetParams cuGraphKernelNodeGetParams_v2
#define cuGraphKernelNodeSetParams cuGraphKernelNodeSetParams_v2
#define cuGraphicsResourceGetMappedPointer cuGraphicsResourceGetMappedPointer_v2
#define cuGraphicsResourceSetMapFlags cuGraphicsResourceSetMapFlags_v2
#define cuIpcOpenMemHandle cuIpcOpenMemHandle_v2
#define cuLinkAddData cuLinkAddData_v2
#define cuLinkAddFile cuLinkAddFile_v2
#define cuLinkCreate cuLinkCreate_v2
#define cuMemAlloc cuMemAlloc_v2
#define cuMemAllocHost cuMemAllocHost_v2
#define cuMemAllocPitch cuMemAllocPitch_v2
#define cuMemFree cuMemFree_v2
#define cuMemGetAddressRange cuMemGetAddressRange_v2
#define cuMemGetInfo cuMemGetInfo_v2
#define cuMemHostGetDevicePointer cuMemHostGetDevicePointer_v2
#define cuMemHostRegister cuMemHostRegister_v2
#define cuMemcpy2D cuMemcpy2D_v2
#define cuMemcpy2DAsync cuMemcpy2DAsync_v2
#define cuMemcpy2DUnaligned cuMemcpy2DUnaligned_v2
#define cuMemcpy3D cuMemcpy3D_v2
#define cuMemcpy3DAsync cuMemcpy3DAsync_v2
#define cuMemcpyAtoA cuMemcpyAtoA_v2
#define cuMemcpyAtoD cuMemcpyAtoD_v2
#define cuMemcpyAtoH cuMemcpyAtoH_v2
#define cuMemcpyAtoHAsync cuMemcpyAtoHAsync_v2
#define cuMemcpyDtoA cuMemcpyDtoA_v2
#define cuMemcpyDtoD cuMemcpyDtoD_v2
#define cuMemcpyDtoDAsync cuMemcpyDtoDAsync_v2
#define cuMemcpyDtoH cuMemcpyDtoH_v2
#define cuMemcpyDtoHAsync cuMemcpyDtoHAsync_v2
#define cuMemcpyHtoA cuMemcpyHtoA_v2
#define cuMemcpyHtoAAsync cuMemcpyHtoAAsync_v2
#define cuMemcpyHtoD cuMemcpyHtoD_v2
#define cuMemcpyHtoDAsync cuMemcpyHtoDAsync_v2
#define cuMemsetD16 cuMemsetD16_v2
#define cuMemsetD2D16 cuMemsetD2D16_v2
#define cuMemsetD2D32 cuMemsetD2D32_v2
#define cuMemsetD2D8 cuMemsetD2D8_v2
#define cuMemsetD32 cuMemsetD32_v2
#define cuMemsetD8 cuMemsetD8_v2
#define cuModuleGetGlobal cuModuleGetGlobal_v2
#define cuStreamBatchMemOp cuStreamBatchMemOp_v2
#define cuStreamBeginCapture cuStreamBeginCapture_v2
#define cuStreamDestroy cuStreamDestroy_v2
#define cuStreamGetCaptureInfo cuStreamGetCaptureInfo_v2
#define cuStreamWaitValue32 cuStreamWaitValue32_v2
#define cuStreamWaitValue64 cuStreamWaitValue64_v2
#define cuStreamWriteValue32 cuStreamWriteValue32_v2
#define cuStreamWriteValue64 cuStreamWriteValue64_v2
#define cuTexRefGetAddress cuTexRefGetAddress_v2
#define cuTexRefSetAddress cuTexRefSetAddress_v2
#define cuTexRefSetAddress2D cuTexRefSetAddress2D_v3

#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
#define KEEL_PER_THREAD(symbol) __asm__(#symbol)
#else
#define KEEL_PER_THREAD(symbol)
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Devices */
CUresult cuInit(unsigned flags);
CUresult cuDriverGetVersion(int *version);
CUresult cuGetErrorName(CUresult error, const char **name);
CUresult cuGetErrorString(CUresult error, const char **description);
CUresult cuGetProcAddress_v2(const char *name, void **function, int version, cuuint64_t flags, CUdriverProcAddressQueryResult *status);
CUresult cuDeviceGetCount(int *count);
CUresult cuDeviceGet(CUdevice *device, int ordinal);
CUresult cuDeviceGetName(char *name, int capacity, CUdevice device);
CUresult cuDeviceGetUuid(CUuuid *uuid, CUdevice device);
CUresult cuDeviceGetUuid_v2(CUuuid *uuid, CUdevice device);
CUresult cuDeviceTotalMem_v2(size_t *bytes, CUdevice device);
CUresult cuDeviceGetAttribute(int *value, CUdevice_attribute attribute, CUdevice device);
CUresult cuDeviceComputeCapability(int *major, int *minor, CUdevice device);
CUresult cuDeviceGetPCIBusId(char *text, int capacity, CUdevice device);
CUresult cuDeviceGetByPCIBusId(CUdevice *device, const char *address);
CUresult cuDeviceCanAccessPeer(int *answer, CUdevice device, CUdevice peer);
CUresult cuProfilerStart(void);
CUresult cuProfilerStop(void);
CUresult cuDeviceGetP2PAttribute(int *value, CUdevice_P2PAttribute attribute, CUdevice from, CUdevice to);

/* Contexts */
CUresult cuDevicePrimaryCtxRetain(CUcontext *context, CUdevice device);
CUresult cuDevicePrimaryCtxRelease_v2(CUdevice device);
CUresult cuDevicePrimaryCtxReset_v2(CUdevice device);
CUresult cuDevicePrimaryCtxSetFlags_v2(CUdevice device, unsigned flags);
CUresult cuDevicePrimaryCtxGetState(CUdevice device, unsigned *flags, int *is_active);
CUresult cuCtxGetCurrent(CUcontext *context);
CUresult cuCtxSetCurrent(CUcontext context);
CUresult cuCtxPushCurrent_v2(CUcontext context);
CUresult cuCtxPopCurrent_v2(CUcontext *context);
CUresult cuCtxGetDevice(CUdevice *device);
CUresult cuCtxGetFlags(unsigned *flags);
CUresult cuCtxSynchronize(void);
CUresult cuCtxGetLimit(size_t *value, CUlimit limit);
CUresult cuCtxSetLimit(CUlimit limit, size_t value);
CUresult cuCtxGetCacheConfig(CUfunc_cache *config);
CUresult cuCtxSetCacheConfig(CUfunc_cache config);
CUresult cuCtxGetStreamPriorityRange(int *least, int *greatest);
CUresult cuCtxCreate_v2(CUcontext *context, unsigned flags, CUdevice device);
CUresult cuCtxCreate_v3(CUcontext *context, void *affinities, int count, unsigned flags, CUdevice device);
CUresult cuCtxCreate_v4(CUcontext *context, CUctxCreateParams *parameters, unsigned flags, CUdevice device);
CUresult cuCtxDestroy_v2(CUcontext context);
CUresult cuCtxAttach(CUcontext *context, unsigned flags);
CUresult cuCtxDetach(CUcontext context);
CUresult cuCtxGetId(CUcontext context, unsigned long long *id);
CUresult cuCtxGetApiVersion(CUcontext context, unsigned *version);
CUresult cuCtxSetFlags(unsigned flags);
CUresult cuCtxGetSharedMemConfig(CUsharedconfig *config);
CUresult cuCtxSetSharedMemConfig(CUsharedconfig config);
CUresult cuCtxResetPersistingL2Cache(void);
CUresult cuCtxEnablePeerAccess(CUcontext peer, unsigned flags);
CUresult cuCtxDisablePeerAccess(CUcontext peer);

/* Streams and events */
CUresult cuStreamCreate(CUstream *stream, unsigned flags);
CUresult cuStreamCreateWithPriority(CUstream *stream, unsigned flags, int priority);
CUresult cuStreamDestroy_v2(CUstream stream);
CUresult cuStreamGetCtx(CUstream stream, CUcontext *context) KEEL_PER_THREAD(cuStreamGetCtx_ptsz);
CUresult cuStreamGetCtx_v2(CUstream stream, CUcontext *context, CUgreenCtx *green) KEEL_PER_THREAD(cuStreamGetCtx_v2_ptsz);
CUresult cuStreamGetDevice(CUstream stream, CUdevice *device) KEEL_PER_THREAD(cuStreamGetDevice_ptsz);
CUresult cuStreamGetFlags(CUstream stream, unsigned *flags) KEEL_PER_THREAD(cuStreamGetFlags_ptsz);
CUresult cuStreamGetPriority(CUstream stream, int *priority) KEEL_PER_THREAD(cuStreamGetPriority_ptsz);
CUresult cuStreamGetId(CUstream stream, unsigned long long *id) KEEL_PER_THREAD(cuStreamGetId_ptsz);
CUresult cuStreamQuery(CUstream stream) KEEL_PER_THREAD(cuStreamQuery_ptsz);
CUresult cuStreamSynchronize(CUstream stream) KEEL_PER_THREAD(cuStreamSynchronize_ptsz);
CUresult cuStreamWaitEvent(CUstream stream, CUevent event, unsigned flags) KEEL_PER_THREAD(cuStreamWaitEvent_ptsz);
CUresult cuLaunchHostFunc(CUstream stream, CUhostFn function, void *data) KEEL_PER_THREAD(cuLaunchHostFunc_ptsz);
CUresult cuEventCreate(CUevent *event, unsigned flags);
CUresult cuEventDestroy_v2(CUevent event);
CUresult cuEventRecord(CUevent event, CUstream stream) KEEL_PER_THREAD(cuEventRecord_ptsz);
CUresult cuEventQuery(CUevent event);
CUresult cuEventSynchronize(CUevent event);
CUresult cuEventElapsedTime(float *milliseconds, CUevent start, CUevent end);
CUresult cuStreamAddCallback(CUstream stream, CUstreamCallback callback, void *data, unsigned flags) KEEL_PER_THREAD(cuStreamAddCallback_ptsz);
CUresult cuStreamAttachMemAsync(CUstream stream, CUdeviceptr pointer, size_t size, unsigned flags) KEEL_PER_THREAD(cuStreamAttachMemAsync_ptsz);
CUresult cuStreamGetAttribute(CUstream stream, CUstreamAttrID id, CUstreamAttrValue *value) KEEL_PER_THREAD(cuStreamGetAttribute_ptsz);
CUresult cuStreamSetAttribute(CUstream stream, CUstreamAttrID id, const CUstreamAttrValue *value) KEEL_PER_THREAD(cuStreamSetAttribute_ptsz);
CUresult cuStreamCopyAttributes(CUstream to, CUstream from) KEEL_PER_THREAD(cuStreamCopyAttributes_ptsz);
CUresult cuStreamWriteValue32_v2(CUstream stream, CUdeviceptr address, cuuint32_t value, unsigned flags) KEEL_PER_THREAD(cuStreamWriteValue32_v2_ptsz);
CUresult cuStreamWriteValue64_v2(CUstream stream, CUdeviceptr address, cuuint64_t value, unsigned flags) KEEL_PER_THREAD(cuStreamWriteValue64_v2_ptsz);
CUresult cuStreamWaitValue32_v2(CUstream stream, CUdeviceptr address, cuuint32_t value, unsigned flags) KEEL_PER_THREAD(cuStreamWaitValue32_v2_ptsz);
CUresult cuStreamWaitValue64_v2(CUstream stream, CUdeviceptr address, cuuint64_t value, unsigned flags) KEEL_PER_THREAD(cuStreamWaitValue64_v2_ptsz);
CUresult cuEventRecordWithFlags(CUevent event, CUstream stream, unsigned flags) KEEL_PER_THREAD(cuEventRecordWithFlags_ptsz);

/* Memory */
CUresult cuMemGetInfo_v2(size_t *free, size_t *total);
CUresult cuMemAlloc_v2(CUdeviceptrResult *pointer, size_t size);
CUresult cuMemAllocManaged(CUdeviceptrResult *pointer, size_t size, unsigned flags);
CUresult cuMemAllocHost_v2(void **pointer, size_t size);
CUresult cuMemHostAlloc(void **pointer, size_t size, unsigned flags);
CUresult cuMemFree_v2(CUdeviceptr pointer);
CUresult cuMemFreeHost(void *pointer);
CUresult cuMemGetAddressRange_v2(CUdeviceptrResult *start, size_t *size, CUdeviceptr pointer);
CUresult cuPointerGetAttribute(void *value, CUpointer_attribute attribute, CUdeviceptr pointer);
CUresult cuMemcpy(CUdeviceptr to, CUdeviceptr from, size_t size) KEEL_PER_THREAD(cuMemcpy_ptds);
CUresult cuMemcpyAsync(CUdeviceptr to, CUdeviceptr from, size_t size, CUstream stream) KEEL_PER_THREAD(cuMemcpyAsync_ptsz);
CUresult cuMemcpyHtoD_v2(CUdeviceptr to, const void *from, size_t size) KEEL_PER_THREAD(cuMemcpyHtoD_v2_ptds);
CUresult cuMemcpyHtoDAsync_v2(CUdeviceptr to, const void *from, size_t size, CUstream stream) KEEL_PER_THREAD(cuMemcpyHtoDAsync_v2_ptsz);
CUresult cuMemcpyDtoH_v2(void *to, CUdeviceptr from, size_t size) KEEL_PER_THREAD(cuMemcpyDtoH_v2_ptds);
CUresult cuMemcpyDtoHAsync_v2(void *to, CUdeviceptr from, size_t size, CUstream stream) KEEL_PER_THREAD(cuMemcpyDtoHAsync_v2_ptsz);
CUresult cuMemcpyDtoD_v2(CUdeviceptr to, CUdeviceptr from, size_t size) KEEL_PER_THREAD(cuMemcpyDtoD_v2_ptds);
CUresult cuMemcpyDtoDAsync_v2(CUdeviceptr to, CUdeviceptr from, size_t size, CUstream stream) KEEL_PER_THREAD(cuMemcpyDtoDAsync_v2_ptsz);
CUresult cuMemsetD8_v2(CUdeviceptr to, unsigned char value, size_t count) KEEL_PER_THREAD(cuMemsetD8_v2_ptds);
CUresult cuMemsetD8Async(CUdeviceptr to, unsigned char value, size_t count, CUstream stream) KEEL_PER_THREAD(cuMemsetD8Async_ptsz);
CUresult cuMemsetD16_v2(CUdeviceptr to, unsigned short value, size_t count) KEEL_PER_THREAD(cuMemsetD16_v2_ptds);
CUresult cuMemsetD16Async(CUdeviceptr to, unsigned short value, size_t count, CUstream stream) KEEL_PER_THREAD(cuMemsetD16Async_ptsz);
CUresult cuMemsetD32_v2(CUdeviceptr to, unsigned value, size_t count) KEEL_PER_THREAD(cuMemsetD32_v2_ptds);
CUresult cuMemsetD32Async(CUdeviceptr to, unsigned value, size_t count, CUstream stream) KEEL_PER_THREAD(cuMemsetD32Async_ptsz);
CUresult cuMemAllocPitch_v2(CUdeviceptrResult *pointer, size_t *pitch, size_t width, size_t height, unsigned element_bytes);
CUresult cuMemHostRegister_v2(void *pointer, size_t size, unsigned flags);
CUresult cuMemHostUnregister(void *pointer);
CUresult cuMemHostGetFlags(unsigned *flags, void *pointer);
CUresult cuMemHostGetDevicePointer_v2(CUdeviceptrResult *on_device, void *on_host, unsigned flags);
CUresult cuMemPrefetchAsync(CUdeviceptr pointer, size_t size, CUdevice device, CUstream stream) KEEL_PER_THREAD(cuMemPrefetchAsync_ptsz);
CUresult cuMemPrefetchAsync_v2(CUdeviceptr pointer, size_t size, CUmemLocation target, unsigned flags, CUstream stream) KEEL_PER_THREAD(cuMemPrefetchAsync_v2_ptsz);
CUresult cuMemAdvise(CUdeviceptr pointer, size_t size, CUmem_advise advice, CUdevice device);
CUresult cuMemAdvise_v2(CUdeviceptr pointer, size_t size, CUmem_advise advice, CUmemLocation location);
CUresult cuPointerGetAttributes(unsigned count, CUpointer_attribute *attributes, void **values, CUdeviceptr pointer);
CUresult cuPointerSetAttribute(const void *value, CUpointer_attribute attribute, CUdeviceptr pointer);
CUresult cuIpcGetMemHandle(CUipcMemHandle *handle, CUdeviceptr pointer);
CUresult cuIpcOpenMemHandle_v2(CUdeviceptrResult *pointer, CUipcMemHandle handle, unsigned flags);
CUresult cuIpcCloseMemHandle(CUdeviceptr pointer);
CUresult cuIpcGetEventHandle(CUipcEventHandle *handle, CUevent event);
CUresult cuIpcOpenEventHandle(CUevent *event, CUipcEventHandle handle);
CUresult cuMemcpyPeer(CUdeviceptr to, CUcontext to_context, CUdeviceptr from, CUcontext from_context, size_t size) KEEL_PER_THREAD(cuMemcpyPeer_ptds);
CUresult cuMemcpyPeerAsync(CUdeviceptr to, CUcontext to_context, CUdeviceptr from, CUcontext from_context, size_t size, CUstream stream) KEEL_PER_THREAD(cuMemcpyPeerAsync_ptsz);
CUresult cuMemcpy2D_v2(const CUDA_MEMCPY2D *copy) KEEL_PER_THREAD(cuMemcpy2D_v2_ptds);
CUresult cuMemcpy2DUnaligned_v2(const CUDA_MEMCPY2D *copy) KEEL_PER_THREAD(cuMemcpy2DUnaligned_v2_ptds);
CUresult cuMemcpy2DAsync_v2(const CUDA_MEMCPY2D *copy, CUstream stream) KEEL_PER_THREAD(cuMemcpy2DAsync_v2_ptsz);
CUresult cuMemcpy3D_v2(const CUDA_MEMCPY3D *copy) KEEL_PER_THREAD(cuMemcpy3D_v2_ptds);
CUresult cuMemcpy3DAsync_v2(const CUDA_MEMCPY3D *copy, CUstream stream) KEEL_PER_THREAD(cuMemcpy3DAsync_v2_ptsz);
CUresult cuMemcpy3DPeer(const CUDA_MEMCPY3D_PEER *copy) KEEL_PER_THREAD(cuMemcpy3DPeer_ptds);
CUresult cuMemcpy3DPeerAsync(const CUDA_MEMCPY3D_PEER *copy, CUstream stream) KEEL_PER_THREAD(cuMemcpy3DPeerAsync_ptsz);
CUresult cuMemcpyHtoA_v2(CUarray to, size_t byte, const void *from, size_t size) KEEL_PER_THREAD(cuMemcpyHtoA_v2_ptds);
CUresult cuMemcpyDtoA_v2(CUarray to, size_t byte, CUdeviceptr from, size_t size) KEEL_PER_THREAD(cuMemcpyDtoA_v2_ptds);
CUresult cuMemcpyAtoH_v2(void *to, CUarray from, size_t byte, size_t size) KEEL_PER_THREAD(cuMemcpyAtoH_v2_ptds);
CUresult cuMemcpyAtoD_v2(CUdeviceptr to, CUarray from, size_t byte, size_t size) KEEL_PER_THREAD(cuMemcpyAtoD_v2_ptds);
CUresult cuMemcpyAtoA_v2(CUarray to, size_t to_byte, CUarray from, size_t from_byte, size_t size) KEEL_PER_THREAD(cuMemcpyAtoA_v2_ptds);
CUresult cuMemcpyHtoAAsync_v2(CUarray to, size_t byte, const void *from, size_t size, CUstream stream) KEEL_PER_THREAD(cuMemcpyHtoAAsync_v2_ptsz);
CUresult cuMemcpyAtoHAsync_v2(void *to, CUarray from, size_t byte, size_t size, CUstream stream) KEEL_PER_THREAD(cuMemcpyAtoHAsync_v2_ptsz);
CUresult cuMemsetD2D8_v2(CUdeviceptr to, size_t pitch, unsigned char value, size_t width, size_t height) KEEL_PER_THREAD(cuMemsetD2D8_v2_ptds);
CUresult cuMemsetD2D8Async(CUdeviceptr to, size_t pitch, unsigned char value, size_t width, size_t height, CUstream stream) KEEL_PER_THREAD(cuMemsetD2D8Async_ptsz);
CUresult cuMemsetD2D16_v2(CUdeviceptr to, size_t pitch, unsigned short value, size_t width, size_t height) KEEL_PER_THREAD(cuMemsetD2D16_v2_ptds);
CUresult cuMemsetD2D16Async(CUdeviceptr to, size_t pitch, unsigned short value, size_t width, size_t height, CUstream stream) KEEL_PER_THREAD(cuMemsetD2D16Async_ptsz);
CUresult cuMemsetD2D32_v2(CUdeviceptr to, size_t pitch, unsigned value, size_t width, size_t height) KEEL_PER_THREAD(cuMemsetD2D32_v2_ptds);
CUresult cuMemsetD2D32Async(CUdeviceptr to, size_t pitch, unsigned value, size_t width, size_t height, CUstream stream) KEEL_PER_THREAD(cuMemsetD2D32Async_ptsz);

/* Virtual memory */
CUresult cuMemGetAllocationGranularity(size_t *bytes, const CUmemAllocationProp *properties, CUmemAllocationGranularity_flags option);
CUresult cuMemAddressReserve(CUdeviceptrResult *pointer, size_t size, size_t alignment, CUdeviceptr hint, unsigned long long flags);
CUresult cuMemAddressFree(CUdeviceptr pointer, size_t size);
CUresult cuMemCreate(CUmemGenericAllocationHandle *memory, size_t size, const CUmemAllocationProp *properties, unsigned long long flags);
CUresult cuMemRelease(CUmemGenericAllocationHandle memory);
CUresult cuMemRetainAllocationHandle(CUmemGenericAllocationHandle *memory, void *pointer);
CUresult cuMemGetAllocationPropertiesFromHandle(CUmemAllocationProp *properties, CUmemGenericAllocationHandle memory);
CUresult cuMemExportToShareableHandle(void *descriptor, CUmemGenericAllocationHandle memory, CUmemAllocationHandleType kind, unsigned long long flags);
CUresult cuMemImportFromShareableHandle(CUmemGenericAllocationHandle *memory, void *descriptor, CUmemAllocationHandleType kind);
CUresult cuMemMap(CUdeviceptr pointer, size_t size, size_t offset, CUmemGenericAllocationHandle memory, unsigned long long flags);
CUresult cuMemUnmap(CUdeviceptr pointer, size_t size);
CUresult cuMemSetAccess(CUdeviceptr pointer, size_t size, const CUmemAccessDesc *list, size_t count);
CUresult cuMemGetAccess(unsigned long long *flags, const CUmemLocation *location, CUdeviceptr pointer);

/* Stream-ordered memory */
CUresult cuMemAllocAsync(CUdeviceptrResult *pointer, size_t size, CUstream stream) KEEL_PER_THREAD(cuMemAllocAsync_ptsz);
CUresult cuMemAllocFromPoolAsync(CUdeviceptrResult *pointer, size_t size, CUmemoryPool pool, CUstream stream) KEEL_PER_THREAD(cuMemAllocFromPoolAsync_ptsz);
CUresult cuMemFreeAsync(CUdeviceptr pointer, CUstream stream) KEEL_PER_THREAD(cuMemFreeAsync_ptsz);
CUresult cuDeviceGetDefaultMemPool(CUmemoryPool *pool, CUdevice device);
CUresult cuDeviceGetMemPool(CUmemoryPool *pool, CUdevice device);
CUresult cuDeviceSetMemPool(CUdevice device, CUmemoryPool pool);
CUresult cuMemPoolCreate(CUmemoryPool *pool, const CUmemPoolProps *properties);
CUresult cuMemPoolDestroy(CUmemoryPool pool);
CUresult cuMemPoolTrimTo(CUmemoryPool pool, size_t kept_bytes);
CUresult cuMemPoolGetAttribute(CUmemoryPool pool, CUmemPool_attribute attribute, void *value);
CUresult cuMemPoolSetAttribute(CUmemoryPool pool, CUmemPool_attribute attribute, void *value);
CUresult cuMemPoolGetAccess(CUmemAccess_flags *flags, CUmemoryPool pool, CUmemLocation *location);
CUresult cuMemPoolSetAccess(CUmemoryPool pool, const CUmemAccessDesc *list, size_t count);

/* Modules, libraries and linking */
CUresult cuModuleLoad(CUmodule *module, const char *path);
CUresult cuModuleLoadData(CUmodule *module, const void *image);
CUresult cuModuleLoadFatBinary(CUmodule *module, const void *image);
CUresult cuModuleLoadDataEx(CUmodule *module, const void *image, unsigned count, CUjit_option *options, void **values);
CUresult cuModuleUnload(CUmodule module);
CUresult cuModuleGetLoadingMode(CUmoduleLoadingMode *mode);
CUresult cuModuleGetFunction(CUfunctionResult *function, CUmodule module, const char *name);
CUresult cuModuleGetFunctionCount(unsigned *count, CUmodule module);
CUresult cuModuleEnumerateFunctions(CUfunctionResult *functions, unsigned capacity, CUmodule module);
CUresult cuModuleGetGlobal_v2(CUdeviceptrResult *pointer, size_t *size, CUmodule module, const char *name);
CUresult cuLibraryLoadData(CUlibrary *library, const void *image, CUjit_option *options, void **values, unsigned count, CUlibraryOption *own_options, void **own_values, unsigned own_count);
CUresult cuLibraryLoadFromFile(CUlibrary *library, const char *path, CUjit_option *options, void **values, unsigned count, CUlibraryOption *own_options, void **own_values, unsigned own_count);
CUresult cuLibraryUnload(CUlibrary library);
CUresult cuLibraryGetKernel(CUkernelResult *kernel, CUlibrary library, const char *name);
CUresult cuLibraryGetKernelCount(unsigned *count, CUlibrary library);
CUresult cuLibraryEnumerateKernels(CUkernelResult *kernels, unsigned capacity, CUlibrary library);
CUresult cuLibraryGetModule(CUmodule *module, CUlibrary library);
CUresult cuLibraryGetGlobal(CUdeviceptrResult *pointer, size_t *size, CUlibrary library, const char *name);
CUresult cuLibraryGetManaged(CUdeviceptrResult *pointer, size_t *size, CUlibrary library, const char *name);
CUresult cuLinkCreate_v2(unsigned count, CUjit_option *options, void **values, CUlinkState *link);
CUresult cuLinkAddData_v2(CUlinkState link, CUjitInputType kind, void *data, size_t size, const char *name, unsigned count, CUjit_option *options, void **values);
CUresult cuLinkAddFile_v2(CUlinkState link, CUjitInputType kind, const char *path, unsigned count, CUjit_option *options, void **values);
CUresult cuLinkComplete(CUlinkState link, void **image, size_t *size);
CUresult cuLinkDestroy(CUlinkState link);

/* Kernels */
CUresult cuLaunchKernel(CUfunction function, unsigned grid_x, unsigned grid_y, unsigned grid_z, unsigned x, unsigned y, unsigned z, unsigned shared_bytes, CUstream stream, void **arguments, void **extra) KEEL_PER_THREAD(cuLaunchKernel_ptsz);
CUresult cuLaunchCooperativeKernel(CUfunction function, unsigned grid_x, unsigned grid_y, unsigned grid_z, unsigned x, unsigned y, unsigned z, unsigned shared_bytes, CUstream stream, void **arguments) KEEL_PER_THREAD(cuLaunchCooperativeKernel_ptsz);
CUresult cuLaunchKernelEx(const CUlaunchConfig *configuration, CUfunction function, void **arguments, void **extra) KEEL_PER_THREAD(cuLaunchKernelEx_ptsz);
CUresult cuFuncGetAttribute(int *value, CUfunction_attribute attribute, CUfunction function);
CUresult cuFuncSetAttribute(CUfunction function, CUfunction_attribute attribute, int value);
CUresult cuFuncSetCacheConfig(CUfunction function, CUfunc_cache config);
CUresult cuFuncSetSharedMemConfig(CUfunction function, CUsharedconfig config);
CUresult cuFuncGetModule(CUmodule *module, CUfunction function);
CUresult cuFuncGetName(const char **name, CUfunction function);
CUresult cuFuncGetParamInfo(CUfunction function, size_t index, size_t *offset, size_t *size);
CUresult cuFuncLoad(CUfunction function);
CUresult cuKernelGetFunction(CUfunctionResult *function, CUkernel kernel);
CUresult cuKernelGetLibrary(CUlibrary *library, CUkernel kernel);
CUresult cuKernelGetName(const char **name, CUkernel kernel);
CUresult cuKernelGetParamInfo(CUkernel kernel, size_t index, size_t *offset, size_t *size);
CUresult cuKernelGetAttribute(int *value, CUfunction_attribute attribute, CUkernel kernel, CUdevice device);
CUresult cuKernelSetAttribute(CUfunction_attribute attribute, int value, CUkernel kernel, CUdevice device);
CUresult cuKernelSetCacheConfig(CUkernel kernel, CUfunc_cache config, CUdevice device);
CUresult cuOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, CUfunction function, int threads, size_t shared_bytes);
CUresult cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks, CUfunction function, int threads, size_t shared_bytes, unsigned flags);
CUresult cuOccupancyAvailableDynamicSMemPerBlock(size_t *bytes, CUfunction function, int blocks, int threads);
CUresult cuOccupancyMaxPotentialBlockSize(int *blocks, int *threads, CUfunction function, CUoccupancyB2DSize bytes_of, size_t shared_bytes, int limit);
CUresult cuOccupancyMaxPotentialBlockSizeWithFlags(int *blocks, int *threads, CUfunction function, CUoccupancyB2DSize bytes_of, size_t shared_bytes, int limit, unsigned flags);

/* Launches in several steps */
CUresult cuFuncSetBlockShape(CUfunction function, int x, int y, int z);
CUresult cuFuncSetSharedSize(CUfunction function, unsigned bytes);
CUresult cuParamSetSize(CUfunction function, unsigned size);
CUresult cuParamSeti(CUfunction function, int offset, unsigned value);
CUresult cuParamSetf(CUfunction function, int offset, float value);
CUresult cuParamSetv(CUfunction function, int offset, void *value, unsigned size);
CUresult cuLaunch(CUfunction function);
CUresult cuLaunchGrid(CUfunction function, int width, int height);
CUresult cuLaunchGridAsync(CUfunction function, int width, int height, CUstream stream);

/* Arrays, textures and surfaces */
CUresult cuArrayCreate_v2(CUarray *array, const CUDA_ARRAY_DESCRIPTOR *description);
CUresult cuArray3DCreate_v2(CUarray *array, const CUDA_ARRAY3D_DESCRIPTOR *description);
CUresult cuArrayGetDescriptor_v2(CUDA_ARRAY_DESCRIPTOR *description, CUarray array);
CUresult cuArray3DGetDescriptor_v2(CUDA_ARRAY3D_DESCRIPTOR *description, CUarray array);
CUresult cuArrayDestroy(CUarray array);
CUresult cuMipmappedArrayCreate(CUmipmappedArray *mipmap, const CUDA_ARRAY3D_DESCRIPTOR *description, unsigned levels);
CUresult cuMipmappedArrayGetLevel(CUarray *array, CUmipmappedArray mipmap, unsigned level);
CUresult cuMipmappedArrayDestroy(CUmipmappedArray mipmap);
CUresult cuTexObjectCreate(CUtexObject *texture, const CUDA_RESOURCE_DESC *resource, const CUDA_TEXTURE_DESC *description, const void *view);
CUresult cuTexObjectDestroy(CUtexObject texture);
CUresult cuTexObjectGetResourceDesc(CUDA_RESOURCE_DESC *resource, CUtexObject texture);
CUresult cuTexObjectGetTextureDesc(CUDA_TEXTURE_DESC *description, CUtexObject texture);
CUresult cuSurfObjectCreate(CUsurfObject *surface, const CUDA_RESOURCE_DESC *resource);
CUresult cuSurfObjectDestroy(CUsurfObject surface);
CUresult cuSurfObjectGetResourceDesc(CUDA_RESOURCE_DESC *resource, CUsurfObject surface);

/* Stream capture */
CUresult cuStreamBeginCapture_v2(CUstream stream, CUstreamCaptureMode mode) KEEL_PER_THREAD(cuStreamBeginCapture_v2_ptsz);
CUresult cuStreamBeginCaptureToGraph(CUstream stream, CUgraph graph, const CUgraphNode *after, const void *edge_data, size_t count, CUstreamCaptureMode mode) KEEL_PER_THREAD(cuStreamBeginCaptureToGraph_ptsz);
CUresult cuStreamEndCapture(CUstream stream, CUgraph *graph) KEEL_PER_THREAD(cuStreamEndCapture_ptsz);
CUresult cuStreamIsCapturing(CUstream stream, CUstreamCaptureStatus *status) KEEL_PER_THREAD(cuStreamIsCapturing_ptsz);
CUresult cuStreamGetCaptureInfo_v2(CUstream stream, CUstreamCaptureStatus *status, cuuint64_t *id, CUgraph *graph, CUgraphNodeList *dependencies, size_t *count) KEEL_PER_THREAD(cuStreamGetCaptureInfo_v2_ptsz);
CUresult cuStreamGetCaptureInfo_v3(CUstream stream, CUstreamCaptureStatus *status, cuuint64_t *id, CUgraph *graph, CUgraphNodeList *dependencies, const CUgraphEdgeData **edge_data, size_t *count) KEEL_PER_THREAD(cuStreamGetCaptureInfo_v3_ptsz);
CUresult cuStreamUpdateCaptureDependencies(CUstream stream, CUgraphNode *nodes, size_t count, unsigned flags) KEEL_PER_THREAD(cuStreamUpdateCaptureDependencies_ptsz);
CUresult cuStreamUpdateCaptureDependencies_v2(CUstream stream, CUgraphNode *nodes, const CUgraphEdgeData *edge_data, size_t count, unsigned flags) KEEL_PER_THREAD(cuStreamUpdateCaptureDependencies_v2_ptsz);
CUresult cuThreadExchangeStreamCaptureMode(CUstreamCaptureMode *mode);

/* Graphs */
CUresult cuGraphCreate(CUgraph *graph, unsigned flags);
CUresult cuGraphDestroy(CUgraph graph);
CUresult cuGraphClone(CUgraph *clone, CUgraph graph);
CUresult cuGraphNodeFindInClone(CUgraphNode *node, CUgraphNode original, CUgraph clone);
CUresult cuGraphGetNodes(CUgraph graph, CUgraphNode *nodes, size_t *count);
CUresult cuGraphGetRootNodes(CUgraph graph, CUgraphNode *nodes, size_t *count);
CUresult cuGraphGetEdges(CUgraph graph, CUgraphNode *from, CUgraphNode *to, size_t *count);
CUresult cuGraphGetEdges_v2(CUgraph graph, CUgraphNode *from, CUgraphNode *to, CUgraphEdgeData *edge_data, size_t *count);
CUresult cuGraphAddDependencies(CUgraph graph, const CUgraphNode *from, const CUgraphNode *to, size_t count);
CUresult cuGraphAddDependencies_v2(CUgraph graph, const CUgraphNode *from, const CUgraphNode *to, const CUgraphEdgeData *edge_data, size_t count);
CUresult cuGraphRemoveDependencies(CUgraph graph, const CUgraphNode *from, const CUgraphNode *to, size_t count);
CUresult cuGraphRemoveDependencies_v2(CUgraph graph, const CUgraphNode *from, const CUgraphNode *to, const CUgraphEdgeData *edge_data, size_t count);
CUresult cuGraphNodeGetDependencies(CUgraphNode node, CUgraphNode *nodes, size_t *count);
CUresult cuGraphNodeGetDependencies_v2(CUgraphNode node, CUgraphNode *nodes, CUgraphEdgeData *edge_data, size_t *count);
CUresult cuGraphNodeGetDependentNodes(CUgraphNode node, CUgraphNode *nodes, size_t *count);
CUresult cuGraphNodeGetDependentNodes_v2(CUgraphNode node, CUgraphNode *nodes, CUgraphEdgeData *edge_data, size_t *count);
CUresult cuGraphNodeGetType(CUgraphNode node, CUgraphNodeType *kind);
CUresult cuGraphDestroyNode(CUgraphNode node);
CUresult cuGraphDebugDotPrint(CUgraph graph, const char *path, unsigned flags);
CUresult cuDeviceGetGraphMemAttribute(CUdevice device, CUgraphMem_attribute attribute, void *value);
CUresult cuDeviceSetGraphMemAttribute(CUdevice device, CUgraphMem_attribute attribute, void *value);
CUresult cuDeviceGraphMemTrim(CUdevice device);
CUresult cuUserObjectCreate(CUuserObject *object, void *data, CUhostFn destructor, unsigned count, unsigned flags);
CUresult cuUserObjectRetain(CUuserObject object, unsigned count);
CUresult cuUserObjectRelease(CUuserObject object, unsigned count);
CUresult cuGraphRetainUserObject(CUgraph graph, CUuserObject object, unsigned count, unsigned flags);
CUresult cuGraphReleaseUserObject(CUgraph graph, CUuserObject object, unsigned count);

/* Nodes of graphs */
CUresult cuGraphAddNode(CUgraphNode *node, CUgraph graph, const CUgraphNode *after, size_t count, CUgraphNodeParams *parameters);
CUresult cuGraphAddNode_v2(CUgraphNode *node, CUgraph graph, const CUgraphNode *after, const CUgraphEdgeData *edge_data, size_t count, CUgraphNodeParams *parameters);
CUresult cuGraphNodeSetParams(CUgraphNode node, CUgraphNodeParams *parameters);
CUresult cuGraphExecNodeSetParams(CUgraphExec executable, CUgraphNode node, CUgraphNodeParams *parameters);
CUresult cuGraphConditionalHandleCreate(CUgraphConditionalHandle *handle, CUgraph graph, CUcontext context, unsigned default_value, unsigned flags);
CUresult cuGraphAddEmptyNode(CUgraphNode *node, CUgraph graph, const CUgraphNode *after, size_t count);
CUresult cuGraphAddKernelNode_v2(CUgraphNode *node, CUgraph graph, const CUgraphNode *after, size_t count, const CUDA_KERNEL_NODE_PARAMS *parameters);
CUresult cuGraphKernelNodeGetParams_v2(CUgraphNode node, CUDA_KERNEL_NODE_PARAMS *parameters);
CUresult cuGraphKernelNodeSetParams_v2(CUgraphNode node, const CUDA_KERNEL_NODE_PARAMS *parameters);
CUresult cuGraphExecKernelNodeSetParams_v2(CUgraphExec executable, CUgraphNode node, const CUDA_KERNEL_NODE_PARAMS *parameters);
CUresult cuGraphAddMemcpyNode(CUgraphNode *node, CUgraph graph, const CUgraphNode *after, size_t count, const CUDA_MEMCPY3D *parameters, CUcontext context);
CUresult cuGraphMemcpyNodeGetParams(CUgraphNode node, CUDA_MEMCPY3D *parameters);
CUresult cuGraphMemcpyNodeSetParams(CUgraphNode node, const CUDA_MEMCPY3D *parameters);
CUresult cuGraphExecMemcpyNodeSetParams(CUgraphExec executable, CUgraphNode node, const CUDA_MEMCPY3D *parameters, CUcontext context);
CUresult cuGraphAddMemsetNode(CUgraphNode *node, CUgraph graph, const CUgraphNode *after, size_t count, const CUDA_MEMSET_NODE_PARAMS *parameters, CUcontext context);
CUresult cuGraphMemsetNodeGetParams(CUgraphNode node, CUDA_MEMSET_NODE_PARAMS *parameters);
CUresult cuGraphMemsetNodeSetParams(CUgraphNode node, const CUDA_MEMSET_NODE_PARAMS *parameters);
CUresult cuGraphExecMemsetNodeSetParams(CUgraphExec executable, CUgraphNode node, const CUDA_MEMSET_NODE_PARAMS *parameters, CUcontext context);
CUresult cuGraphAddHostNode(CUgraphNode *node, CUgraph graph, const CUgraphNode *after, size_t count, const CUDA_HOST_NODE_PARAMS *parameters);
CUresult cuGraphHostNodeGetParams(CUgraphNode node, CUDA_HOST_NODE_PARAMS *parameters);
CUresult cuGraphHostNodeSetParams(CUgraphNode node, const CUDA_HOST_NODE_PARAMS *parameters);
CUresult cuGraphExecHostNodeSetParams(CUgraphExec executable, CUgraphNode node, const CUDA_HOST_NODE_PARAMS *parameters);
CUresult cuGraphAddEventRecordNode(CUgraphNode *node, CUgraph graph, const CUgraphNode *after, size_t count, CUevent event);
CUresult cuGraphEventRecordNodeGetEvent(CUgraphNode node, CUevent *event);
CUresult cuGraphEventRecordNodeSetEvent(CUgraphNode node, CUevent event);
CUresult cuGraphExecEventRecordNodeSetEvent(CUgraphExec executable, CUgraphNode node, CUevent event);
CUresult cuGraphAddEventWaitNode(CUgraphNode *node, CUgraph graph, const CUgraphNode *after, size_t count, CUevent event);
CUresult cuGraphEventWaitNodeGetEvent(CUgraphNode node, CUevent *event);
CUresult cuGraphEventWaitNodeSetEvent(CUgraphNode node, CUevent event);
CUresult cuGraphExecEventWaitNodeSetEvent(CUgraphExec executable, CUgraphNode node, CUevent event);
CUresult cuGraphKernelNodeGetAttribute(CUgraphNode node, CUkernelNodeAttrID id, CUkernelNodeAttrValue *value);
CUresult cuGraphKernelNodeSetAttribute(CUgraphNode node, CUkernelNodeAttrID id, const CUkernelNodeAttrValue *value);
CUresult cuGraphKernelNodeCopyAttributes(CUgraphNode to, CUgraphNode from);
CUresult cuGraphAddChildGraphNode(CUgraphNode *node, CUgraph graph, const CUgraphNode *after, size_t count, CUgraph child);
CUresult cuGraphChildGraphNodeGetGraph(CUgraphNode node, CUgraph *child);
CUresult cuGraphExecChildGraphNodeSetParams(CUgraphExec executable, CUgraphNode node, CUgraph child);
CUresult cuGraphAddMemAllocNode(CUgraphNode *node, CUgraph graph, const CUgraphNode *after, size_t count, CUDA_MEM_ALLOC_NODE_PARAMS *parameters);
CUresult cuGraphMemAllocNodeGetParams(CUgraphNode node, CUDA_MEM_ALLOC_NODE_PARAMS *parameters);
CUresult cuGraphAddMemFreeNode(CUgraphNode *node, CUgraph graph, const CUgraphNode *after, size_t count, CUdeviceptr pointer);
CUresult cuGraphMemFreeNodeGetParams(CUgraphNode node, CUdeviceptrResult *pointer);

/* Executable graphs */
CUresult cuGraphInstantiate_v2(CUgraphExec *executable, CUgraph graph, CUgraphNode *error_node, char *log, size_t log_bytes);
CUresult cuGraphInstantiateWithFlags(CUgraphExec *executable, CUgraph graph, unsigned long long flags);
CUresult cuGraphInstantiateWithParams(CUgraphExec *executable, CUgraph graph, CUDA_GRAPH_INSTANTIATE_PARAMS *parameters) KEEL_PER_THREAD(cuGraphInstantiateWithParams_ptsz);
CUresult cuGraphExecDestroy(CUgraphExec executable);
CUresult cuGraphExecGetFlags(CUgraphExec executable, cuuint64_t *flags);
CUresult cuGraphUpload(CUgraphExec executable, CUstream stream) KEEL_PER_THREAD(cuGraphUpload_ptsz);
CUresult cuGraphLaunch(CUgraphExec executable, CUstream stream) KEEL_PER_THREAD(cuGraphLaunch_ptsz);
CUresult cuGraphExecUpdate_v2(CUgraphExec executable, CUgraph graph, CUgraphExecUpdateResultInfo *info);
CUresult cuGraphNodeSetEnabled(CUgraphExec executable, CUgraphNode node, unsigned is_enabled);
CUresult cuGraphNodeGetEnabled(CUgraphExec executable, CUgraphNode node, unsigned *is_enabled);

/* First forms, for programs that look them up by name */

/* Keel lacks these. Each takes any arguments, and fails. */
CUresult cuGLCtxCreate(KEEL_ANY_ARGUMENTS);
CUresult cuGraphicsGLRegisterBuffer(KEEL_ANY_ARGUMENTS);
CUresult cuGraphicsGLRegisterImage(KEEL_ANY_ARGUMENTS);
CUresult cuTexRefSetAddress2D_v2(KEEL_ANY_ARGUMENTS);
CUresult cuArrayGetMemoryRequirements(KEEL_ANY_ARGUMENTS);
CUresult cuArrayGetPlane(KEEL_ANY_ARGUMENTS);
CUresult cuArrayGetSparseProperties(KEEL_ANY_ARGUMENTS);
CUresult cuCoredumpGetAttribute(KEEL_ANY_ARGUMENTS);
CUresult cuCoredumpGetAttributeGlobal(KEEL_ANY_ARGUMENTS);
CUresult cuCoredumpSetAttribute(KEEL_ANY_ARGUMENTS);
CUresult cuCoredumpSetAttributeGlobal(KEEL_ANY_ARGUMENTS);
CUresult cuCtxFromGreenCtx(KEEL_ANY_ARGUMENTS);
CUresult cuCtxGetDevResource(KEEL_ANY_ARGUMENTS);
CUresult cuCtxGetExecAffinity(KEEL_ANY_ARGUMENTS);
CUresult cuCtxRecordEvent(KEEL_ANY_ARGUMENTS);
CUresult cuCtxWaitEvent(KEEL_ANY_ARGUMENTS);
CUresult cuDestroyExternalMemory(KEEL_ANY_ARGUMENTS);
CUresult cuDestroyExternalSemaphore(KEEL_ANY_ARGUMENTS);
CUresult cuDeviceGetDevResource(KEEL_ANY_ARGUMENTS);
CUresult cuDeviceGetExecAffinitySupport(KEEL_ANY_ARGUMENTS);
CUresult cuDeviceGetLuid(KEEL_ANY_ARGUMENTS);
CUresult cuDeviceGetNvSciSyncAttributes(KEEL_ANY_ARGUMENTS);
CUresult cuDeviceGetProperties(KEEL_ANY_ARGUMENTS);
CUresult cuDeviceGetTexture1DLinearMaxWidth(KEEL_ANY_ARGUMENTS);
CUresult cuDeviceRegisterAsyncNotification(KEEL_ANY_ARGUMENTS);
CUresult cuDeviceUnregisterAsyncNotification(KEEL_ANY_ARGUMENTS);
CUresult cuDevResourceGenerateDesc(KEEL_ANY_ARGUMENTS);
CUresult cuDevSmResourceSplitByCount(KEEL_ANY_ARGUMENTS);
CUresult cuExternalMemoryGetMappedBuffer(KEEL_ANY_ARGUMENTS);
CUresult cuExternalMemoryGetMappedMipmappedArray(KEEL_ANY_ARGUMENTS);
CUresult cuFlushGPUDirectRDMAWrites(KEEL_ANY_ARGUMENTS);
CUresult cuFuncIsLoaded(KEEL_ANY_ARGUMENTS);
CUresult cuGetExportTable(KEEL_ANY_ARGUMENTS);
CUresult cuGraphAddBatchMemOpNode(KEEL_ANY_ARGUMENTS);
CUresult cuGraphAddExternalSemaphoresSignalNode(KEEL_ANY_ARGUMENTS);
CUresult cuGraphAddExternalSemaphoresWaitNode(KEEL_ANY_ARGUMENTS);
CUresult cuGraphBatchMemOpNodeGetParams(KEEL_ANY_ARGUMENTS);
CUresult cuGraphBatchMemOpNodeSetParams(KEEL_ANY_ARGUMENTS);
CUresult cuGraphExecBatchMemOpNodeSetParams(KEEL_ANY_ARGUMENTS);
CUresult cuGraphExecExternalSemaphoresSignalNodeSetParams(KEEL_ANY_ARGUMENTS);
CUresult cuGraphExecExternalSemaphoresWaitNodeSetParams(KEEL_ANY_ARGUMENTS);
CUresult cuGraphExternalSemaphoresSignalNodeGetParams(KEEL_ANY_ARGUMENTS);
CUresult cuGraphExternalSemaphoresSignalNodeSetParams(KEEL_ANY_ARGUMENTS);
CUresult cuGraphExternalSemaphoresWaitNodeGetParams(KEEL_ANY_ARGUMENTS);
CUresult cuGraphExternalSemaphoresWaitNodeSetParams(KEEL_ANY_ARGUMENTS);
CUresult cuGraphicsMapResources(KEEL_ANY_ARGUMENTS);
CUresult cuGraphicsResourceGetMappedMipmappedArray(KEEL_ANY_ARGUMENTS);
CUresult cuGraphicsResourceGetMappedPointer_v2(KEEL_ANY_ARGUMENTS);
CUresult cuGraphicsResourceSetMapFlags_v2(KEEL_ANY_ARGUMENTS);
CUresult cuGraphicsSubResourceGetMappedArray(KEEL_ANY_ARGUMENTS);
CUresult cuGraphicsUnmapResources(KEEL_ANY_ARGUMENTS);
CUresult cuGraphicsUnregisterResource(KEEL_ANY_ARGUMENTS);
CUresult cuGreenCtxCreate(KEEL_ANY_ARGUMENTS);
CUresult cuGreenCtxDestroy(KEEL_ANY_ARGUMENTS);
CUresult cuGreenCtxGetDevResource(KEEL_ANY_ARGUMENTS);
CUresult cuGreenCtxRecordEvent(KEEL_ANY_ARGUMENTS);
CUresult cuGreenCtxStreamCreate(KEEL_ANY_ARGUMENTS);
CUresult cuGreenCtxWaitEvent(KEEL_ANY_ARGUMENTS);
CUresult cuImportExternalMemory(KEEL_ANY_ARGUMENTS);
CUresult cuImportExternalSemaphore(KEEL_ANY_ARGUMENTS);
CUresult cuLaunchCooperativeKernelMultiDevice(KEEL_ANY_ARGUMENTS);
CUresult cuLibraryGetUnifiedFunction(KEEL_ANY_ARGUMENTS);
CUresult cuMemGetHandleForAddressRange(KEEL_ANY_ARGUMENTS);
CUresult cuMemMapArrayAsync(KEEL_ANY_ARGUMENTS);
CUresult cuMemPoolExportPointer(KEEL_ANY_ARGUMENTS);
CUresult cuMemPoolExportToShareableHandle(KEEL_ANY_ARGUMENTS);
CUresult cuMemPoolImportFromShareableHandle(KEEL_ANY_ARGUMENTS);
CUresult cuMemPoolImportPointer(KEEL_ANY_ARGUMENTS);
CUresult cuMemRangeGetAttribute(KEEL_ANY_ARGUMENTS);
CUresult cuMemRangeGetAttributes(KEEL_ANY_ARGUMENTS);
CUresult cuMipmappedArrayGetMemoryRequirements(KEEL_ANY_ARGUMENTS);
CUresult cuMipmappedArrayGetSparseProperties(KEEL_ANY_ARGUMENTS);
CUresult cuModuleGetSurfRef(KEEL_ANY_ARGUMENTS);
CUresult cuModuleGetTexRef(KEEL_ANY_ARGUMENTS);
CUresult cuMulticastAddDevice(KEEL_ANY_ARGUMENTS);
CUresult cuMulticastBindAddr(KEEL_ANY_ARGUMENTS);
CUresult cuMulticastBindMem(KEEL_ANY_ARGUMENTS);
CUresult cuMulticastCreate(KEEL_ANY_ARGUMENTS);
CUresult cuMulticastGetGranularity(KEEL_ANY_ARGUMENTS);
CUresult cuMulticastUnbind(KEEL_ANY_ARGUMENTS);
CUresult cuOccupancyMaxActiveClusters(KEEL_ANY_ARGUMENTS);
CUresult cuOccupancyMaxPotentialClusterSize(KEEL_ANY_ARGUMENTS);
CUresult cuParamSetTexRef(KEEL_ANY_ARGUMENTS);
CUresult cuProfilerInitialize(KEEL_ANY_ARGUMENTS);
CUresult cuSignalExternalSemaphoresAsync(KEEL_ANY_ARGUMENTS);
CUresult cuStreamBatchMemOp_v2(KEEL_ANY_ARGUMENTS);
CUresult cuStreamGetGreenCtx(KEEL_ANY_ARGUMENTS);
CUresult cuSurfRefGetArray(KEEL_ANY_ARGUMENTS);
CUresult cuSurfRefSetArray(KEEL_ANY_ARGUMENTS);
CUresult cuTensorMapEncodeIm2col(KEEL_ANY_ARGUMENTS);
CUresult cuTensorMapEncodeTiled(KEEL_ANY_ARGUMENTS);
CUresult cuTensorMapReplaceAddress(KEEL_ANY_ARGUMENTS);
CUresult cuTexObjectGetResourceViewDesc(KEEL_ANY_ARGUMENTS);
CUresult cuTexRefCreate(KEEL_ANY_ARGUMENTS);
CUresult cuTexRefDestroy(KEEL_ANY_ARGUMENTS);
CUresult cuTexRefGetAddress_v2(KEEL_ANY_ARGUMENTS);
CUresult cuTexRefGetAddressMode(KEEL_ANY_ARGUMENTS);
CUresult cuTexRefGetArray(KEEL_ANY_ARGUMENTS);
CUresult cuTexRefGetBorderColor(KEEL_ANY_ARGUMENTS);
CUresult cuTexRefGetFilterMode(KEEL_ANY_ARGUMENTS);
CUresult cuTexRefGetFlags(KEEL_ANY_ARGUMENTS);
CUresult cuTexRefGetFormat(KEEL_ANY_ARGUMENTS);
CUresult cuTexRefGetMaxAnisotropy(KEEL_ANY_ARGUMENTS);
CUresult cuTexRefGetMipmapFilterMode(KEEL_ANY_ARGUMENTS);
CUresult cuTexRefGetMipmapLevelBias(KEEL_ANY_ARGUMENTS);
CUresult cuTexRefGetMipmapLevelClamp(KEEL_ANY_ARGUMENTS);
CUresult cuTexRefGetMipmappedArray(KEEL_ANY_ARGUMENTS);
CUresult cuTexRefSetAddress2D_v3(KEEL_ANY_ARGUMENTS);
CUresult cuTexRefSetAddress_v2(KEEL_ANY_ARGUMENTS);
CUresult cuTexRefSetAddressMode(KEEL_ANY_ARGUMENTS);
CUresult cuTexRefSetArray(KEEL_ANY_ARGUMENTS);
CUresult cuTexRefSetBorderColor(KEEL_ANY_ARGUMENTS);
CUresult cuTexRefSetFilterMode(KEEL_ANY_ARGUMENTS);
CUresult cuTexRefSetFlags(KEEL_ANY_ARGUMENTS);
CUresult cuTexRefSetFormat(KEEL_ANY_ARGUMENTS);
CUresult cuTexRefSetMaxAnisotropy(KEEL_ANY_ARGUMENTS);
CUresult cuTexRefSetMipmapFilterMode(KEEL_ANY_ARGUMENTS);
CUresult cuTexRefSetMipmapLevelBias(KEEL_ANY_ARGUMENTS);
CUresult cuTexRefSetMipmapLevelClamp(KEEL_ANY_ARGUMENTS);
CUresult cuTexRefSetMipmappedArray(KEEL_ANY_ARGUMENTS);
CUresult cuWaitExternalSemaphoresAsync(KEEL_ANY_ARGUMENTS);

#ifdef __cplusplus
}
#endif
#undef KEEL_PER_THREAD
