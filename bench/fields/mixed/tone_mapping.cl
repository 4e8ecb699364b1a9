// Photography: a filmic curve and sRGB's transfer function, from floats to bytes.
kernel void tone_mapping(global uchar4 *out, global const float4 *light, float exposure, int width, int height)
{
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height)
        return;
    float3 c = light[y * width + x].xyz * exposure;
    c = clamp(c * (2.51f * c + 0.03f) / (c * (2.43f * c + 0.59f) + 0.14f), 0.0f, 1.0f);
    c = select(1.055f * pow(c, 1.0f / 2.4f) - 0.055f, 12.92f * c, c <= 0.0031308f);
    out[y * width + x] = (uchar4)(convert_uchar3_sat_rte(255.0f * c), 255);
}
