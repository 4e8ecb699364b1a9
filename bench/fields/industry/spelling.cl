// Search: each word's edit distance from a query, by Myers's bit vectors. A word is up to 16 letters and a zero.
kernel void spelling(global int *distances, global const uchar *words, constant uint *places, int length)
{
    global const uchar *word = words + 17 * get_global_id(0);
    uint up = ~0u, down = 0, top = 1u << (length - 1);
    int distance = length;
    for (int j = 0; word[j]; j++) {
        uint equal = places[word[j]], vertical = equal | down, across = ((equal & up) + up ^ up) | equal;
        uint more = down | ~(across | up), less = up & across;
        distance += ((more & top) != 0) - ((less & top) != 0);
        more = more << 1 | 1;
        up = less << 1 | ~(vertical | more);
        down = more & vertical;
    }
    distances[get_global_id(0)] = distance;
}
