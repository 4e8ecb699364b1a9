// Audio: a long finite impulse response, with the samples staged in local memory.
#define TAPS 128

kernel void audio_filter(global float *out, global const float *in, constant float *taps)
{
    local float window[256 + TAPS];
    int me = get_local_id(0), i = get_global_id(0);
    window[me] = in[i];
    if (me < TAPS)
        window[256 + me] = in[i + 256];
    barrier(CLK_LOCAL_MEM_FENCE);
    float sum = 0.0f;
    for (int k = 0; k < TAPS; k++)
        sum = mad(taps[k], window[me + k], sum);
    out[i] = sum;
}
