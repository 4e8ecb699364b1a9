// Language models: the first of the highest scores in each row, with a group for each row.
kernel void next_words(global int *words, global const float *scores, int length)
{
    local float bests[128];
    local int places[128];
    int me = get_local_id(0), place = 0;
    float best = -INFINITY;
    for (int n = me; n < length; n += 128) {
        float score = scores[get_group_id(0) * length + n];
        if (score > best)
            best = score, place = n;
    }
    for (int rest = 64; rest > 0; rest /= 2) {
        bests[me] = best, places[me] = place;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (me < rest && (bests[me + rest] > best || (bests[me + rest] == best && places[me + rest] < place)))
            best = bests[me + rest], place = places[me + rest];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (me == 0)
        words[get_group_id(0)] = place;
}
