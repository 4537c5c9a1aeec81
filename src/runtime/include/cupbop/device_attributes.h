/* Every device attribute: ROW(name, the end of its name in the driver API, code, the member of cudaDeviceProp that
   holds it). Both enumerations and cudaDeviceGetAttribute are made from this table, so attributes and properties agree.
 */
#ifndef __CUPBOP_DEVICE_ATTRIBUTES_H
#define __CUPBOP_DEVICE_ATTRIBUTES_H

/* clang-format off */
#define __CUPBOP_DEVICE_ATTRIBUTES(ROW) \
  ROW(cudaDevAttrMaxThreadsPerBlock, MAX_THREADS_PER_BLOCK, 1, maxThreadsPerBlock) \
  ROW(cudaDevAttrMaxBlockDimX, MAX_BLOCK_DIM_X, 2, maxThreadsDim[0]) \
  ROW(cudaDevAttrMaxBlockDimY, MAX_BLOCK_DIM_Y, 3, maxThreadsDim[1]) \
  ROW(cudaDevAttrMaxBlockDimZ, MAX_BLOCK_DIM_Z, 4, maxThreadsDim[2]) \
  ROW(cudaDevAttrMaxGridDimX, MAX_GRID_DIM_X, 5, maxGridSize[0]) \
  ROW(cudaDevAttrMaxGridDimY, MAX_GRID_DIM_Y, 6, maxGridSize[1]) \
  ROW(cudaDevAttrMaxGridDimZ, MAX_GRID_DIM_Z, 7, maxGridSize[2]) \
  ROW(cudaDevAttrMaxSharedMemoryPerBlock, MAX_SHARED_MEMORY_PER_BLOCK, 8, sharedMemPerBlock) \
  ROW(cudaDevAttrTotalConstantMemory, TOTAL_CONSTANT_MEMORY, 9, totalConstMem) \
  ROW(cudaDevAttrWarpSize, WARP_SIZE, 10, warpSize) \
  ROW(cudaDevAttrMaxPitch, MAX_PITCH, 11, memPitch) \
  ROW(cudaDevAttrMaxRegistersPerBlock, MAX_REGISTERS_PER_BLOCK, 12, regsPerBlock) \
  ROW(cudaDevAttrClockRate, CLOCK_RATE, 13, clockRate) \
  ROW(cudaDevAttrTextureAlignment, TEXTURE_ALIGNMENT, 14, textureAlignment) \
  ROW(cudaDevAttrGpuOverlap, GPU_OVERLAP, 15, deviceOverlap) \
  ROW(cudaDevAttrMultiProcessorCount, MULTIPROCESSOR_COUNT, 16, multiProcessorCount) \
  ROW(cudaDevAttrKernelExecTimeout, KERNEL_EXEC_TIMEOUT, 17, kernelExecTimeoutEnabled) \
  ROW(cudaDevAttrIntegrated, INTEGRATED, 18, integrated) \
  ROW(cudaDevAttrCanMapHostMemory, CAN_MAP_HOST_MEMORY, 19, canMapHostMemory) \
  ROW(cudaDevAttrComputeMode, COMPUTE_MODE, 20, computeMode) \
  ROW(cudaDevAttrMaxTexture1DWidth, MAXIMUM_TEXTURE1D_WIDTH, 21, maxTexture1D) \
  ROW(cudaDevAttrMaxTexture2DWidth, MAXIMUM_TEXTURE2D_WIDTH, 22, maxTexture2D[0]) \
  ROW(cudaDevAttrMaxTexture2DHeight, MAXIMUM_TEXTURE2D_HEIGHT, 23, maxTexture2D[1]) \
  ROW(cudaDevAttrMaxTexture3DWidth, MAXIMUM_TEXTURE3D_WIDTH, 24, maxTexture3D[0]) \
  ROW(cudaDevAttrMaxTexture3DHeight, MAXIMUM_TEXTURE3D_HEIGHT, 25, maxTexture3D[1]) \
  ROW(cudaDevAttrMaxTexture3DDepth, MAXIMUM_TEXTURE3D_DEPTH, 26, maxTexture3D[2]) \
  ROW(cudaDevAttrMaxTexture2DLayeredWidth, MAXIMUM_TEXTURE2D_LAYERED_WIDTH, 27, maxTexture2DLayered[0]) \
  ROW(cudaDevAttrMaxTexture2DLayeredHeight, MAXIMUM_TEXTURE2D_LAYERED_HEIGHT, 28, maxTexture2DLayered[1]) \
  ROW(cudaDevAttrMaxTexture2DLayeredLayers, MAXIMUM_TEXTURE2D_LAYERED_LAYERS, 29, maxTexture2DLayered[2]) \
  ROW(cudaDevAttrSurfaceAlignment, SURFACE_ALIGNMENT, 30, surfaceAlignment) \
  ROW(cudaDevAttrConcurrentKernels, CONCURRENT_KERNELS, 31, concurrentKernels) \
  ROW(cudaDevAttrEccEnabled, ECC_ENABLED, 32, ECCEnabled) \
  ROW(cudaDevAttrPciBusId, PCI_BUS_ID, 33, pciBusID) \
  ROW(cudaDevAttrPciDeviceId, PCI_DEVICE_ID, 34, pciDeviceID) \
  ROW(cudaDevAttrTccDriver, TCC_DRIVER, 35, tccDriver) \
  ROW(cudaDevAttrMemoryClockRate, MEMORY_CLOCK_RATE, 36, memoryClockRate) \
  ROW(cudaDevAttrGlobalMemoryBusWidth, GLOBAL_MEMORY_BUS_WIDTH, 37, memoryBusWidth) \
  ROW(cudaDevAttrL2CacheSize, L2_CACHE_SIZE, 38, l2CacheSize) \
  ROW(cudaDevAttrMaxThreadsPerMultiProcessor, MAX_THREADS_PER_MULTIPROCESSOR, 39, maxThreadsPerMultiProcessor) \
  ROW(cudaDevAttrAsyncEngineCount, ASYNC_ENGINE_COUNT, 40, asyncEngineCount) \
  ROW(cudaDevAttrUnifiedAddressing, UNIFIED_ADDRESSING, 41, unifiedAddressing) \
  ROW(cudaDevAttrMaxTexture1DLayeredWidth, MAXIMUM_TEXTURE1D_LAYERED_WIDTH, 42, maxTexture1DLayered[0]) \
  ROW(cudaDevAttrMaxTexture1DLayeredLayers, MAXIMUM_TEXTURE1D_LAYERED_LAYERS, 43, maxTexture1DLayered[1]) \
  ROW(cudaDevAttrMaxTexture2DGatherWidth, MAXIMUM_TEXTURE2D_GATHER_WIDTH, 45, maxTexture2DGather[0]) \
  ROW(cudaDevAttrMaxTexture2DGatherHeight, MAXIMUM_TEXTURE2D_GATHER_HEIGHT, 46, maxTexture2DGather[1]) \
  ROW(cudaDevAttrMaxTexture3DWidthAlt, MAXIMUM_TEXTURE3D_WIDTH_ALTERNATE, 47, maxTexture3DAlt[0]) \
  ROW(cudaDevAttrMaxTexture3DHeightAlt, MAXIMUM_TEXTURE3D_HEIGHT_ALTERNATE, 48, maxTexture3DAlt[1]) \
  ROW(cudaDevAttrMaxTexture3DDepthAlt, MAXIMUM_TEXTURE3D_DEPTH_ALTERNATE, 49, maxTexture3DAlt[2]) \
  ROW(cudaDevAttrPciDomainId, PCI_DOMAIN_ID, 50, pciDomainID) \
  ROW(cudaDevAttrTexturePitchAlignment, TEXTURE_PITCH_ALIGNMENT, 51, texturePitchAlignment) \
  ROW(cudaDevAttrMaxTextureCubemapWidth, MAXIMUM_TEXTURECUBEMAP_WIDTH, 52, maxTextureCubemap) \
  ROW(cudaDevAttrMaxTextureCubemapLayeredWidth, MAXIMUM_TEXTURECUBEMAP_LAYERED_WIDTH, 53, maxTextureCubemapLayered[0]) \
  ROW(cudaDevAttrMaxTextureCubemapLayeredLayers, MAXIMUM_TEXTURECUBEMAP_LAYERED_LAYERS, 54, \
      maxTextureCubemapLayered[1]) \
  ROW(cudaDevAttrMaxSurface1DWidth, MAXIMUM_SURFACE1D_WIDTH, 55, maxSurface1D) \
  ROW(cudaDevAttrMaxSurface2DWidth, MAXIMUM_SURFACE2D_WIDTH, 56, maxSurface2D[0]) \
  ROW(cudaDevAttrMaxSurface2DHeight, MAXIMUM_SURFACE2D_HEIGHT, 57, maxSurface2D[1]) \
  ROW(cudaDevAttrMaxSurface3DWidth, MAXIMUM_SURFACE3D_WIDTH, 58, maxSurface3D[0]) \
  ROW(cudaDevAttrMaxSurface3DHeight, MAXIMUM_SURFACE3D_HEIGHT, 59, maxSurface3D[1]) \
  ROW(cudaDevAttrMaxSurface3DDepth, MAXIMUM_SURFACE3D_DEPTH, 60, maxSurface3D[2]) \
  ROW(cudaDevAttrMaxSurface1DLayeredWidth, MAXIMUM_SURFACE1D_LAYERED_WIDTH, 61, maxSurface1DLayered[0]) \
  ROW(cudaDevAttrMaxSurface1DLayeredLayers, MAXIMUM_SURFACE1D_LAYERED_LAYERS, 62, maxSurface1DLayered[1]) \
  ROW(cudaDevAttrMaxSurface2DLayeredWidth, MAXIMUM_SURFACE2D_LAYERED_WIDTH, 63, maxSurface2DLayered[0]) \
  ROW(cudaDevAttrMaxSurface2DLayeredHeight, MAXIMUM_SURFACE2D_LAYERED_HEIGHT, 64, maxSurface2DLayered[1]) \
  ROW(cudaDevAttrMaxSurface2DLayeredLayers, MAXIMUM_SURFACE2D_LAYERED_LAYERS, 65, maxSurface2DLayered[2]) \
  ROW(cudaDevAttrMaxSurfaceCubemapWidth, MAXIMUM_SURFACECUBEMAP_WIDTH, 66, maxSurfaceCubemap) \
  ROW(cudaDevAttrMaxSurfaceCubemapLayeredWidth, MAXIMUM_SURFACECUBEMAP_LAYERED_WIDTH, 67, maxSurfaceCubemapLayered[0]) \
  ROW(cudaDevAttrMaxSurfaceCubemapLayeredLayers, MAXIMUM_SURFACECUBEMAP_LAYERED_LAYERS, 68, \
      maxSurfaceCubemapLayered[1]) \
  ROW(cudaDevAttrMaxTexture1DLinearWidth, MAXIMUM_TEXTURE1D_LINEAR_WIDTH, 69, maxTexture1DLinear) \
  ROW(cudaDevAttrMaxTexture2DLinearWidth, MAXIMUM_TEXTURE2D_LINEAR_WIDTH, 70, maxTexture2DLinear[0]) \
  ROW(cudaDevAttrMaxTexture2DLinearHeight, MAXIMUM_TEXTURE2D_LINEAR_HEIGHT, 71, maxTexture2DLinear[1]) \
  ROW(cudaDevAttrMaxTexture2DLinearPitch, MAXIMUM_TEXTURE2D_LINEAR_PITCH, 72, maxTexture2DLinear[2]) \
  ROW(cudaDevAttrMaxTexture2DMipmappedWidth, MAXIMUM_TEXTURE2D_MIPMAPPED_WIDTH, 73, maxTexture2DMipmap[0]) \
  ROW(cudaDevAttrMaxTexture2DMipmappedHeight, MAXIMUM_TEXTURE2D_MIPMAPPED_HEIGHT, 74, maxTexture2DMipmap[1]) \
  ROW(cudaDevAttrComputeCapabilityMajor, COMPUTE_CAPABILITY_MAJOR, 75, major) \
  ROW(cudaDevAttrComputeCapabilityMinor, COMPUTE_CAPABILITY_MINOR, 76, minor) \
  ROW(cudaDevAttrMaxTexture1DMipmappedWidth, MAXIMUM_TEXTURE1D_MIPMAPPED_WIDTH, 77, maxTexture1DMipmap) \
  ROW(cudaDevAttrStreamPrioritiesSupported, STREAM_PRIORITIES_SUPPORTED, 78, streamPrioritiesSupported) \
  ROW(cudaDevAttrGlobalL1CacheSupported, GLOBAL_L1_CACHE_SUPPORTED, 79, globalL1CacheSupported) \
  ROW(cudaDevAttrLocalL1CacheSupported, LOCAL_L1_CACHE_SUPPORTED, 80, localL1CacheSupported) \
  ROW(cudaDevAttrMaxSharedMemoryPerMultiprocessor, MAX_SHARED_MEMORY_PER_MULTIPROCESSOR, 81, \
      sharedMemPerMultiprocessor) \
  ROW(cudaDevAttrMaxRegistersPerMultiprocessor, MAX_REGISTERS_PER_MULTIPROCESSOR, 82, regsPerMultiprocessor) \
  ROW(cudaDevAttrManagedMemory, MANAGED_MEMORY, 83, managedMemory) \
  ROW(cudaDevAttrIsMultiGpuBoard, MULTI_GPU_BOARD, 84, isMultiGpuBoard) \
  ROW(cudaDevAttrMultiGpuBoardGroupID, MULTI_GPU_BOARD_GROUP_ID, 85, multiGpuBoardGroupID) \
  ROW(cudaDevAttrHostNativeAtomicSupported, HOST_NATIVE_ATOMIC_SUPPORTED, 86, hostNativeAtomicSupported) \
  ROW(cudaDevAttrSingleToDoublePrecisionPerfRatio, SINGLE_TO_DOUBLE_PRECISION_PERF_RATIO, 87, \
      singleToDoublePrecisionPerfRatio) \
  ROW(cudaDevAttrPageableMemoryAccess, PAGEABLE_MEMORY_ACCESS, 88, pageableMemoryAccess) \
  ROW(cudaDevAttrConcurrentManagedAccess, CONCURRENT_MANAGED_ACCESS, 89, concurrentManagedAccess) \
  ROW(cudaDevAttrComputePreemptionSupported, COMPUTE_PREEMPTION_SUPPORTED, 90, computePreemptionSupported) \
  ROW(cudaDevAttrCanUseHostPointerForRegisteredMem, CAN_USE_HOST_POINTER_FOR_REGISTERED_MEM, 91, \
      canUseHostPointerForRegisteredMem) \
  ROW(cudaDevAttrCooperativeLaunch, COOPERATIVE_LAUNCH, 95, cooperativeLaunch) \
  ROW(cudaDevAttrCooperativeMultiDeviceLaunch, COOPERATIVE_MULTI_DEVICE_LAUNCH, 96, cooperativeMultiDeviceLaunch) \
  ROW(cudaDevAttrMaxSharedMemoryPerBlockOptin, MAX_SHARED_MEMORY_PER_BLOCK_OPTIN, 97, sharedMemPerBlockOptin) \
  ROW(cudaDevAttrHostRegisterSupported, HOST_REGISTER_SUPPORTED, 99, hostRegisterSupported) \
  ROW(cudaDevAttrPageableMemoryAccessUsesHostPageTables, PAGEABLE_MEMORY_ACCESS_USES_HOST_PAGE_TABLES, 100, \
      pageableMemoryAccessUsesHostPageTables) \
  ROW(cudaDevAttrDirectManagedMemAccessFromHost, DIRECT_MANAGED_MEM_ACCESS_FROM_HOST, 101, \
      directManagedMemAccessFromHost) \
  ROW(cudaDevAttrMaxBlocksPerMultiprocessor, MAX_BLOCKS_PER_MULTIPROCESSOR, 106, maxBlocksPerMultiProcessor) \
  ROW(cudaDevAttrMaxPersistingL2CacheSize, MAX_PERSISTING_L2_CACHE_SIZE, 108, persistingL2CacheMaxSize) \
  ROW(cudaDevAttrMaxAccessPolicyWindowSize, MAX_ACCESS_POLICY_WINDOW_SIZE, 109, accessPolicyMaxWindowSize) \
  ROW(cudaDevAttrReservedSharedMemoryPerBlock, RESERVED_SHARED_MEMORY_PER_BLOCK, 111, reservedSharedMemPerBlock) \
  ROW(cudaDevAttrSparseCudaArraySupported, SPARSE_CUDA_ARRAY_SUPPORTED, 112, sparseCudaArraySupported) \
  ROW(cudaDevAttrHostRegisterReadOnlySupported, READ_ONLY_HOST_REGISTER_SUPPORTED, 113, hostRegisterReadOnlySupported) \
  ROW(cudaDevAttrTimelineSemaphoreInteropSupported, TIMELINE_SEMAPHORE_INTEROP_SUPPORTED, 114, \
      timelineSemaphoreInteropSupported) \
  ROW(cudaDevAttrMemoryPoolsSupported, MEMORY_POOLS_SUPPORTED, 115, memoryPoolsSupported) \
  ROW(cudaDevAttrGPUDirectRDMASupported, GPU_DIRECT_RDMA_SUPPORTED, 116, gpuDirectRDMASupported) \
  ROW(cudaDevAttrMemoryPoolSupportedHandleTypes, MEMPOOL_SUPPORTED_HANDLE_TYPES, 119, memoryPoolSupportedHandleTypes) \
  ROW(cudaDevAttrClusterLaunch, CLUSTER_LAUNCH, 120, clusterLaunch) \
  ROW(cudaDevAttrDeferredMappingCudaArraySupported, DEFERRED_MAPPING_CUDA_ARRAY_SUPPORTED, 121, \
      deferredMappingCudaArraySupported) \
  ROW(cudaDevAttrIpcEventSupport, IPC_EVENT_SUPPORTED, 125, ipcEventSupported)
/* clang-format on */

#endif
