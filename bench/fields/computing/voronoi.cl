// Town planning: the nearest of a few stations to each block.
kernel void voronoi(global short *nearest, constant int2 *stations, int count)
{
    int2 here = (int2)(get_global_id(0), get_global_id(1));
    int least = INT_MAX, best = 0;
    for (int s = 0; s < count; s++) {
        int2 d = stations[s] - here;
        int square = d.x * d.x + d.y * d.y;
        if (square < least) {
            least = square;
            best = s;
        }
    }
    nearest[here.y * get_global_size(0) + here.x] = best;
}
