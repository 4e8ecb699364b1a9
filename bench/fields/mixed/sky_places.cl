// Telescopes: from hour angle and declination to azimuth and altitude.
kernel void sky_places(global float *azimuth, global float *altitude, global const float *hour,
                       global const float *declination, float latitude)
{
    size_t i = get_global_id(0);
    float h = hour[i], d = declination[i];
    altitude[i] = asin(sin(latitude) * sin(d) + cos(latitude) * cos(d) * cos(h));
    azimuth[i] = atan2(sin(h), cos(h) * sin(latitude) - tan(d) * cos(latitude));
}
