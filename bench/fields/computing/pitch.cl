// Speech: the autocorrelation of each frame of 16-bit samples, with a work-item for each lag.
kernel void pitch(global int *correlation, global const short *samples, int length)
{
    int lag = get_global_id(0), frame = get_global_id(1), sum = 0;
    global const short *own = samples + frame * length;
    for (int t = lag; t < length; t++)
        sum += own[t] * own[t - lag] >> 8;
    correlation[frame * get_global_size(0) + lag] = sum;
}
