// Compression: all levels of Haar's transform of a block, in local memory.
kernel void wavelet(global float *out, global const float *in)
{
    local float means[512];
    int me = get_local_id(0), start = get_group_id(0) * 512;
    means[me] = in[start + me];
    means[me + 256] = in[start + me + 256];
    for (int pairs = 256; pairs > 0; pairs /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        float mean = 0.0f;
        if (me < pairs) {
            mean = 0.5f * (means[2 * me] + means[2 * me + 1]);
            out[start + pairs + me] = means[2 * me] - mean;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me < pairs)
            means[me] = mean;
    }
    if (me == 0)
        out[start] = means[0];
}
