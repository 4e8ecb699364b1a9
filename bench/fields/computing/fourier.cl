// Signal processing: a Stockham transform of 512 points for each group, in local memory.
#define POINTS 512

kernel void fourier(global float2 *spectra, global const float2 *signals)
{
    local float2 data[POINTS];
    int me = get_local_id(0), first = get_group_id(0) * POINTS;
    data[me] = signals[first + me];
    data[me + POINTS / 2] = signals[first + me + POINTS / 2];
    for (int span = 1; span < POINTS; span <<= 1) {
        barrier(CLK_LOCAL_MEM_FENCE);
        int k = me & (span - 1);
        float cosine, sine = sincos(-M_PI_F * k / span, &cosine);
        float2 a = data[me], b = data[me + POINTS / 2];
        b = (float2)(b.x * cosine - b.y * sine, b.x * sine + b.y * cosine);
        barrier(CLK_LOCAL_MEM_FENCE);
        data[2 * me - k] = a + b;
        data[2 * me - k + span] = a - b;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    spectra[first + me] = data[me];
    spectra[first + me + POINTS / 2] = data[me + POINTS / 2];
}
