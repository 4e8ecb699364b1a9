// Genomics: at each place of a sequence, how many of a set of motifs start there.
kernel void motifs(global int *found, global const uchar *sequence, constant uchar *patterns, int count, int length)
{
    int i = get_global_id(0), matches = 0;
    for (int p = 0; p < count; p++) {
        int k = 0;
        while (k < length && sequence[i + k] == patterns[p * length + k])
            k++;
        matches += k == length;
    }
    found[i] = matches;
}
