// Sensors: the green of each pixel of a Bayer mosaic, along the smoother direction.
kernel void demosaic(global ushort *green, global const ushort *raw, int n)
{
    int x = get_global_id(0), y = get_global_id(1), pitch = n + 2, at = (y + 1) * pitch + x + 1;
    if ((x + y) & 1) {
        green[y * n + x] = raw[at];
        return;
    }
    int west = raw[at - 1], east = raw[at + 1], north = raw[at - pitch], south = raw[at + pitch];
    green[y * n + x] = abs(west - east) < abs(north - south) ? (west + east) / 2 : (north + south) / 2;
}
