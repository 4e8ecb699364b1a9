/* Arrays, textures and surfaces */

static inline hipChannelFormatDesc hipCreateChannelDesc(int x, int y, int z, int w, hipChannelFormatKind kind) {
    hipChannelFormatDesc made = {x, y, z, w, kind};
    return made;
}
static inline size_t __keelTexelBytes(hipChannelFormatDesc format) {
    return (format.x + format.y + format.z + format.w) / 8;
}

KEEL_INLINE __keelCheckFormat(hipChannelFormatDesc f) {
    int is_even = (!f.y || f.y == f.x) && (!f.z || f.z == f.y) && (!f.w || f.w == f.z);
    int is_known =
        (f.x == 16 || f.x == 32 || (f.x == 8 && f.f != hipChannelFormatKindFloat)) && f.f < hipChannelFormatKindNone;
    KEEL_REQUIRE(is_even && is_known, hipErrorInvalidValue,
                 "the channels must all have 8, 16 or 32 bits, and floats at least 16");
    return hipSuccess;
}

KEEL_INLINE hipMalloc3DArray(hipArray_t *array, const hipChannelFormatDesc *format, hipExtent extent,
                             unsigned flags KEEL_DEFAULT(0)) {
    KEEL_REQUIRE(array && format && extent.width, hipErrorInvalidValue, "array or format is NULL, or the width is 0");
    KEEL_REQUIRE(extent.width <= 1 << 27 && extent.height <= 1 << 16 && extent.depth <= 1 << 14, hipErrorInvalidValue,
                 "the extent is too large");
    KEEL_TRY(__keelCheckFormat(*format));
    hipArray made = {0, *format, {extent.width, extent.height + !extent.height, extent.depth + !extent.depth}, flags};
    KEEL_TRY(hipMalloc(&made.data, __keelTexelBytes(*format) * extent.width * made.extent.height * made.extent.depth));
    *array = (hipArray_t)malloc(sizeof made);
    KEEL_REQUIRE(*array, hipErrorOutOfMemory, "the host has no memory left");
    **array = made;
    return hipSuccess;
}

KEEL_INLINE hipMallocArray(hipArray_t *array, const hipChannelFormatDesc *format, size_t width,
                           size_t height KEEL_DEFAULT(0), unsigned flags KEEL_DEFAULT(0)) {
    return hipMalloc3DArray(array, format, make_hipExtent(width, height, 0), flags);
}

KEEL_INLINE hipFreeArray(hipArray_t array) {
    KEEL_TRY(hipFree(array ? array->data : 0));
    free(array);
    return hipSuccess;
}

/* The rows of an array, from a byte of a row on. */
KEEL_INLINE __keelRowsOf(hipPitchedPtr *rows, hipArray_const_t array, size_t byte, size_t row, size_t width) {
    KEEL_REQUIRE(array, hipErrorInvalidValue, "array is NULL");
    rows->pitch = array->extent.width * __keelTexelBytes(array->desc);
    KEEL_REQUIRE(byte <= rows->pitch && width <= rows->pitch - byte && row < array->extent.height, hipErrorInvalidValue,
                 "the region is not inside the array");
    rows->ptr = (char *)array->data + row * rows->pitch + byte;
    return hipSuccess;
}

KEEL_INLINE hipMemcpy2DToArray(hipArray_t to, size_t byte, size_t row, const void *from, size_t pitch, size_t width,
                               size_t height, hipMemcpyKind kind) {
    hipPitchedPtr rows;
    KEEL_TRY(__keelRowsOf(&rows, to, byte, row, width));
    return hipMemcpy2D(rows.ptr, rows.pitch, from, pitch, width, height, kind);
}

KEEL_INLINE hipMemcpy2DFromArray(void *to, size_t pitch, hipArray_const_t from, size_t byte, size_t row, size_t width,
                                 size_t height, hipMemcpyKind kind) {
    hipPitchedPtr rows;
    KEEL_TRY(__keelRowsOf(&rows, from, byte, row, width));
    return hipMemcpy2D(to, pitch, rows.ptr, rows.pitch, width, height, kind);
}

KEEL_INLINE hipMemcpyToArray(hipArray_t to, size_t byte, size_t row, const void *from, size_t size,
                             hipMemcpyKind kind) {
    hipPitchedPtr rows;
    KEEL_TRY(__keelRowsOf(&rows, to, byte, row, 0));
    return hipMemcpy(rows.ptr, from, size, kind);
}

KEEL_INLINE hipMemcpyFromArray(void *to, hipArray_const_t from, size_t byte, size_t row, size_t size,
                               hipMemcpyKind kind) {
    hipPitchedPtr rows;
    KEEL_TRY(__keelRowsOf(&rows, from, byte, row, 0));
    return hipMemcpy(to, rows.ptr, size, kind);
}

KEEL_INLINE hipCreateTextureObject(hipTextureObject_t *texture, const hipResourceDesc *resource,
                                   const hipTextureDesc *how, const void *view) {
    KEEL_REQUIRE(texture && resource && how, hipErrorInvalidValue, "texture, resource or its description is NULL");
    KEEL_REQUIRE(!view, hipErrorNotSupported, "Keel's textures have no views");
    hipArray source = {resource->res.linear.devPtr, resource->res.linear.desc, {resource->res.pitch2D.width, 1, 1}, 0};
    KEEL_REQUIRE(source.data, hipErrorInvalidValue, "the resource has no memory");
    if (resource->resType == hipResourceTypeArray) source = *resource->res.array.array;
    KEEL_TRY(__keelCheckFormat(source.desc));
    size_t texel = __keelTexelBytes(source.desc), pitch = source.extent.width * texel;
    if (resource->resType == hipResourceTypeLinear) source.extent.width /= texel;
    if (resource->resType == hipResourceTypePitch2D)
        source.extent.height = resource->res.pitch2D.height, pitch = resource->res.pitch2D.pitchInBytes;
    KEEL_REQUIRE(source.extent.width - 1 < 1 << 30 && source.extent.height - 1 < 1 << 30, hipErrorInvalidValue,
                 "a side must have from 1 to 2^30 texels");

    struct __keel_texture made = {(char *)source.data,
                                  pitch,
                                  pitch * source.extent.height,
                                  {(int)source.extent.width, (int)source.extent.height, (int)source.extent.depth},
                                  {0, 0, 0},
                                  source.desc.f,
                                  (int)(8 * texel / source.desc.x),
                                  source.desc.x / 8,
                                  how->filterMode == hipFilterModeLinear,
                                  how->normalizedCoords,
                                  how->sRGB && source.desc.x == 8 && source.desc.f == hipChannelFormatKindUnsigned,
                                  {how->borderColor[0], how->borderColor[1], how->borderColor[2], how->borderColor[3]}};
    /* Only normalised coordinates wrap or mirror. */
    for (int d = 0; d < 3; d++)
        made.address_mode[d] = how->normalizedCoords || how->addressMode[d] == hipAddressModeBorder
                                   ? how->addressMode[d]
                                   : hipAddressModeClamp;
    KEEL_TRY(hipMalloc((void **)texture, sizeof made));
    return hipMemcpyHtoD((void *)*texture, &made, sizeof made);
}

KEEL_INLINE hipCreateSurfaceObject(hipSurfaceObject_t *surface, const hipResourceDesc *resource) {
    hipTextureDesc plain;
    memset(&plain, 0, sizeof plain);
    return hipCreateTextureObject(surface, resource, &plain, 0);
}

KEEL_INLINE hipDestroyTextureObject(hipTextureObject_t texture) { return hipFree((void *)texture); }
KEEL_INLINE hipDestroySurfaceObject(hipSurfaceObject_t surface) { return hipFree((void *)surface); }
