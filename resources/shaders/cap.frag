// Hatches the face that a section cuts.
uniform float width; // pixels

out vec4 pixel;

void main()
{
    float across = abs(mod(gl_FragCoord.x + gl_FragCoord.y, 8.0 * width) - 4.0 * width);
    float line = 1.0 - smoothstep(0.0, width, across);
    pixel = vec4(mix(vec3(0.96, 0.76, 0.52), vec3(0.55, 0.33, 0.12), line), 1.0);
}
