// Statistics: the sum of many complete decision trees for each sample.
typedef struct { int feature; float threshold; } Node;

kernel void decision_forest(global float *sums, global const float *samples, global const Node *nodes,
                            global const float *leaves, int trees, int depth, int features)
{
    int i = get_global_id(0), width = 1 << depth;
    float sum = 0.0f;
    for (int t = 0; t < trees; t++) {
        int at = 1;
        for (int level = 0; level < depth; level++) {
            Node node = nodes[t * width + at];
            at = 2 * at + (samples[i * features + node.feature] > node.threshold);
        }
        sum += leaves[t * width + at - width];
    }
    sums[i] = sum;
}
