// Logs: which of a few words starts at each place of a text.
kernel void text_search(global char *found, global const uchar *text, constant uchar *words, int count, int length)
{
    int at = get_global_id(0), match = -1;
    for (int word = 0; word < count && match < 0; word++) {
        int k = 0;
        while (k < length && text[at + k] == words[word * length + k])
            k++;
        if (k == length)
            match = word;
    }
    found[at] = match;
}
