// Weather: cloud water turns into rain, which falls through each column and evaporates where the air is dry.
kernel void rainfall(global float *ground, global float *cloud_after, global const float *cloud,
                     global const float *dryness, int columns, int levels)
{
    int column = get_global_id(0);
    if (column >= columns)
        return;
    float flux = 0.0f;
    for (int level = 0; level < levels; level++) {
        int at = level * columns + column;
        float water = cloud[at];
        if (water > 0.5f) {
            float formed = 0.3f * (water - 0.5f) + 0.05f * water * sqrt(flux / (1.0f + flux));
            flux += formed;
            cloud_after[at] = water - formed;
        } else {
            flux *= 1.0f - 0.2f * dryness[at];
            cloud_after[at] = water;
        }
    }
    ground[column] = flux;
}
