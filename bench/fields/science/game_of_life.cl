// Cellular automata: a generation of Conway's game on a torus, with a byte for each cell.
kernel void game_of_life(global uchar *next, global const uchar *now, int width, int height)
{
    int x = get_global_id(0), y = get_global_id(1);
    int left = x == 0 ? width - 1 : x - 1, right = x == width - 1 ? 0 : x + 1;
    int up = (y == 0 ? height - 1 : y - 1) * width, down = (y == height - 1 ? 0 : y + 1) * width, row = y * width;
    int alive = now[up + left] + now[up + x] + now[up + right] + now[row + left] + now[row + right]
              + now[down + left] + now[down + x] + now[down + right];
    next[row + x] = alive == 3 || (alive == 2 && now[row + x]);
}
