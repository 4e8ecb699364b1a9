// Bioinformatics: the best local alignment of each read with one query, with a row of scores in private memory.
#define QUERY 64

kernel void smith_waterman(global int *scores, global const char *reads, global const int *lengths,
                           constant char *query, int pitch)
{
    int read = get_global_id(0);
    short row[QUERY + 1];
    for (int j = 0; j <= QUERY; j++)
        row[j] = 0;
    int best = 0;
    for (int i = 0; i < lengths[read]; i++) {
        char base = reads[read * pitch + i];
        int diagonal = 0, left = 0;
        for (int j = 1; j <= QUERY; j++) {
            int up = row[j];
            left = max(max(diagonal + (base == query[j - 1] ? 2 : -1), 0), max(up, left) - 1);
            row[j] = left;
            diagonal = up;
            best = max(best, left);
        }
    }
    scores[read] = best;
}
