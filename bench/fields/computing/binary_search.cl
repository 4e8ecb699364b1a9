// Databases: where each key belongs in a sorted column.
kernel void binary_search(global int *places, global const uint *keys, global const uint *column, int length)
{
    int i = get_global_id(0);
    uint key = keys[i];
    int low = 0, high = length;
    while (low < high) {
        int middle = (low + high) / 2;
        if (column[middle] < key)
            low = middle + 1;
        else
            high = middle;
    }
    places[i] = low;
}
