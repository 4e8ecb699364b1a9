// Ecology: a step of a forest fire. A tree catches fire by chance, the likelier the more of its neighbours burn.
enum { BARE, TREE, BURNING };

kernel void wildfire(global uchar *next, global const uchar *land, int n, uint seed)
{
    int x = get_global_id(0), y = get_global_id(1), at = (y + 1) * (n + 2) + x + 1;
    uint chance = (at ^ seed) * 0x9E3779B1u;
    chance = (chance ^ chance >> 15) * 0x85EBCA77u >> 24;
    uchar state = land[at];
    switch (state) {
    case BARE:
        state = chance < 3 ? TREE : BARE;
        break;
    case TREE: {
        int fires = (land[at - 1] == BURNING) + (land[at + 1] == BURNING) + (land[at - n - 2] == BURNING)
                  + (land[at + n + 2] == BURNING);
        state = chance < 60 * fires ? BURNING : TREE;
        break;
    }
    default:
        state = BARE;
    }
    next[y * n + x] = state;
}
