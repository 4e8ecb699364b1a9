kernel void k(global float *values) {
    size_t i = get_global_id(0);
    float4 x = vload4(i, values);
    vstore4((float4)(sqrt(x.x), fma(x.y, x.y, 1.0f), clamp(x.z, 4.0f, 9.0f), convert_uchar_sat_rte(x.w * 8.5f)), i, values);
}
