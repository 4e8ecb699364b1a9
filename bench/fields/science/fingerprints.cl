// Chemistry: the best Tanimoto score of each molecule's 512 bits against a set of queries.
kernel void fingerprints(global float *best, global const uint *molecules, constant uint *queries, int count)
{
    int i = get_global_id(0);
    float score = 0.0f;
    for (int q = 0; q < count; q++) {
        int both = 0, either = 0;
        for (int w = 0; w < 16; w++) {
            both += popcount(molecules[i * 16 + w] & queries[q * 16 + w]);
            either += popcount(molecules[i * 16 + w] | queries[q * 16 + w]);
        }
        score = fmax(score, (float)both / either);
    }
    best[i] = score;
}
