// Audio: from 48 kHz to 44.1 kHz, by a polyphase filter of 147 phases.
kernel void resampling(global float *out, global const float *in, constant float *filters, int taps)
{
    int i = get_global_id(0), start = i / 147 * 160 + i % 147 * 160 / 147, phase = i % 147 * 160 % 147;
    float sum = 0.0f;
    for (int t = 0; t < taps; t++)
        sum += filters[phase * taps + t] * in[start + t];
    out[i] = sum;
}
