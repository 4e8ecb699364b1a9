// Medicine: the predictions of logistic regression, with features stored by column.
kernel void logistic(global float *risk, global const float *features, global const float *weights, int n, int count)
{
    int i = get_global_id(0);
    if (i < n) {
        float z = 0.0f;
        for (int f = 0; f < count; f++)
            z += weights[f] * features[f * n + i];
        risk[i] = 1.0f / (1.0f + exp(-z));
    }
}
