// Data mining: the nearest centre of each point, with a point's features side by side.
kernel void kmeans(global int *membership, global const float *points, global const float *centres,
                   int count, int clusters, int features)
{
    int point = get_global_id(0);
    if (point >= count)
        return;
    float nearest = FLT_MAX;
    int chosen = 0;
    for (int c = 0; c < clusters; c++) {
        float distance = 0.0f;
        for (int f = 0; f < features; f++) {
            float step = points[point * features + f] - centres[c * features + f];
            distance += step * step;
        }
        if (distance < nearest) {
            nearest = distance;
            chosen = c;
        }
    }
    membership[point] = chosen;
}
