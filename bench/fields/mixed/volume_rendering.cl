// Radiology: marches a slanted ray through a volume, until next to no light gets through.
kernel void volume_rendering(global float *out, global const uchar *volume, int side, int depth)
{
    int x = get_global_id(0), y = get_global_id(1);
    float light = 0.0f, clear = 1.0f;
    for (int z = 0; z < depth && clear > 0.02f; z++) {
        int u = min(x + z / 2, side - 1), v = min(y + z / 4, side - 1);
        float matter = volume[(z * side + v) * side + u] / 255.0f, opacity = 0.25f * matter * matter;
        light += clear * opacity * matter;
        clear *= 1.0f - opacity;
    }
    out[y * side + x] = light;
}
