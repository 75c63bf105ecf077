// Fine lines, a stronger one at every tenth, and the X and Y axes, all fading with distance.
in vec2 corner;
in vec3 world;

uniform vec4 colour;
uniform float pitch; // mm
uniform float width; // pixels

out vec4 pixel;

vec2 cover(vec2 distance, vec2 per_pixel)
{
    return 1.0 - min(abs(distance) / (per_pixel * 0.75 * width), 1.0);
}

float lines(float spacing, vec2 per_pixel)
{
    // Lines that crowd together on the screen would shimmer.
    vec2 shown = smoothstep(4.0, 24.0, spacing / (per_pixel * width));
    vec2 on = cover(world.xy - spacing * round(world.xy / spacing), per_pixel) * shown;
    return max(on.x, on.y);
}

void main()
{
    vec2 per_pixel = max(fwidth(world.xy), 1e-12);
    float grey = max(0.6 * lines(pitch, per_pixel), lines(10.0 * pitch, per_pixel));
    vec2 axes = 0.6 * cover(world.xy, 1.3 * per_pixel);
    pixel = vec4(colour.rgb, 1.0) * colour.a * grey;
    pixel = mix(pixel, vec4(0.88, 0.22, 0.24, 1.0), axes.y);
    pixel = mix(pixel, vec4(0.13, 0.60, 0.37, 1.0), axes.x);
    pixel *= 1.0 - smoothstep(0.35, 1.0, length(corner));
}
