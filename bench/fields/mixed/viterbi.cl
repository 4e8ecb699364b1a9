// Language: the score of the likeliest path through a hidden Markov model, for many sequences at once.
#define STATES 8

kernel void viterbi(global float *scores, global const uchar *symbols, constant float *moves, constant float *emissions,
                    int length)
{
    int id = get_global_id(0), count = get_global_size(0);
    float best[STATES] = {0.0f}, next[STATES];
    for (int t = 0; t < length; t++) {
        int symbol = symbols[t * count + id];
        for (int to = 0; to < STATES; to++) {
            float most = -INFINITY;
            for (int from = 0; from < STATES; from++)
                most = fmax(most, best[from] + moves[from * STATES + to]);
            next[to] = most + emissions[symbol * STATES + to];
        }
        for (int state = 0; state < STATES; state++)
            best[state] = next[state];
    }
    float most = best[0];
    for (int state = 1; state < STATES; state++)
        most = fmax(most, best[state]);
    scores[id] = most;
}
