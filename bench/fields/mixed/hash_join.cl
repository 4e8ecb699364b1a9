// Databases: looks each row's key up in an open-addressed table of (key, value). Key 0 marks an empty slot.
kernel void hash_join(global uint *joined, global const uint *keys, global const uint2 *table, int bits)
{
    size_t row = get_global_id(0);
    uint key = keys[row], slot = key * 2654435761u >> (32 - bits);
    uint2 entry = table[slot];
    while (entry.x != key && entry.x != 0) {
        slot = (slot + 1) & ((1u << bits) - 1);
        entry = table[slot];
    }
    joined[row] = entry.y;
}
