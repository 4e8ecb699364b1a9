//! The functions by which Level Zero's loader asks for its tables.

macro_rules! export_tables {
    ($($name:ident)*) => {$(
        /// # Safety
        /// `table` must be null, or as large as that version of Level Zero has it.
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn $name(version: u32, table: *mut usize) -> u32 {
            crate::start();
            // SAFETY: the caller's promise.
            unsafe { keel_level_zero::fill_table(stringify!($name), version, table) }
        }
    )*};
}

export_tables! {
    zeGetGlobalProcAddrTable zeGetDriverProcAddrTable zeGetDeviceProcAddrTable zeGetContextProcAddrTable
    zeGetCommandQueueProcAddrTable zeGetCommandListProcAddrTable zeGetCommandListExpProcAddrTable
    zeGetImageProcAddrTable zeGetMemProcAddrTable zeGetFenceProcAddrTable zeGetEventPoolProcAddrTable
    zeGetEventProcAddrTable zeGetModuleProcAddrTable zeGetModuleBuildLogProcAddrTable zeGetKernelProcAddrTable
    zeGetKernelExpProcAddrTable zeGetSamplerProcAddrTable zeGetPhysicalMemProcAddrTable zeGetVirtualMemProcAddrTable
    zesGetGlobalProcAddrTable zesGetDriverProcAddrTable zesGetDriverExpProcAddrTable zesGetDeviceProcAddrTable
    zesGetMemoryProcAddrTable zeGetImageExpProcAddrTable
}

// These stay empty. Older loaders, such as Debian 12's, refuse a driver that lacks one.
export_tables! {
    zeGetDeviceExpProcAddrTable zeGetEventExpProcAddrTable
    zeGetFabricVertexExpProcAddrTable zeGetFabricEdgeExpProcAddrTable
    zesGetSchedulerProcAddrTable zesGetPerformanceFactorProcAddrTable
    zesGetPowerProcAddrTable zesGetFrequencyProcAddrTable zesGetEngineProcAddrTable
    zesGetStandbyProcAddrTable zesGetFirmwareProcAddrTable
    zesGetFabricPortProcAddrTable zesGetTemperatureProcAddrTable zesGetPsuProcAddrTable
    zesGetFanProcAddrTable zesGetLedProcAddrTable zesGetRasProcAddrTable zesGetDiagnosticsProcAddrTable
    zetGetDeviceProcAddrTable zetGetContextProcAddrTable zetGetCommandListProcAddrTable
    zetGetModuleProcAddrTable zetGetKernelProcAddrTable zetGetMetricGroupProcAddrTable
    zetGetMetricGroupExpProcAddrTable zetGetMetricProcAddrTable zetGetMetricStreamerProcAddrTable
    zetGetMetricQueryPoolProcAddrTable zetGetMetricQueryProcAddrTable zetGetTracerExpProcAddrTable
    zetGetDebugProcAddrTable
}
