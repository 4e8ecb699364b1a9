// Radio astronomy: the visibility of each pair of antennas in each channel, from 8-bit complex samples.
kernel void correlator(global int2 *visibilities, global const char2 *samples, int times)
{
    int channel = get_global_id(0), a = get_global_id(1), b = get_global_id(2);
    int channels = get_global_size(0), antennas = get_global_size(1);
    int2 sum = 0;
    for (int t = 0; t < times; t++) {
        int2 p = convert_int2(samples[(t * antennas + a) * channels + channel]);
        int2 q = convert_int2(samples[(t * antennas + b) * channels + channel]);
        sum += (int2)(p.x * q.x + p.y * q.y, p.y * q.x - p.x * q.y);
    }
    visibilities[(b * antennas + a) * channels + channel] = sum;
}
