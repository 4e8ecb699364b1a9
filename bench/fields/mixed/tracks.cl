// Tracking: a Kalman filter of place and speed for each target, over its row of readings. Zero is no reading.
kernel void tracks(global double2 *estimates, global const float *readings, int count)
{
    int target = get_global_id(0);
    double place = 0.0, speed = 0.0, pp = 100.0, ps = 0.0, ss = 100.0;
    for (int t = 0; t < count; t++) {
        place += speed;
        pp += 2.0 * ps + ss + 0.01;
        ps += ss;
        ss += 0.01;
        float reading = readings[target * count + t];
        if (reading != 0.0f) {
            double gain = pp / (pp + 1.0), turn = ps / (pp + 1.0), surprise = reading - place;
            place += gain * surprise;
            speed += turn * surprise;
            ss -= turn * ps;
            ps *= 1.0 - gain;
            pp *= 1.0 - gain;
        }
    }
    estimates[target] = (double2)(place, speed);
}
