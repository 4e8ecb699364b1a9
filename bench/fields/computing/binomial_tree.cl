// Finance: an American put, rolled back through a binomial tree by one group.
#define STEPS 127

kernel void binomial_tree(global float *price, global const float *spot, float strike, float log_up, float p, float q)
{
    local float value[STEPS + 1];
    int me = get_local_id(0);
    float s = spot[get_group_id(0)] * exp(log_up * (2 * me - STEPS)), up = exp(log_up);
    value[me] = fmax(strike - s, 0.0f);
    for (int step = STEPS; step > 0; step--) {
        barrier(CLK_LOCAL_MEM_FENCE);
        float held = me < step ? p * value[me + 1] + q * value[me] : 0.0f;
        barrier(CLK_LOCAL_MEM_FENCE);
        s *= up;
        if (me < step)
            value[me] = fmax(held, strike - s);
    }
    if (me == 0)
        price[get_group_id(0)] = value[0];
}
