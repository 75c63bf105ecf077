// Widens each segment into a strip on the screen, since core OpenGL has no wide lines.
// A segment is one instance of four vertices.
layout(location = 0) in vec3 start;
layout(location = 1) in vec3 end;

uniform mat4 to_clip;
uniform vec2 view_size; // pixels
uniform float width;    // pixels
uniform vec4 section;

out float beyond;

void main()
{
    vec4 from = to_clip * vec4(start, 1.0);
    vec4 to = to_clip * vec4(end, 1.0);
    vec2 run = (to.xy / to.w - from.xy / from.w) * view_size;
    vec2 along = dot(run, run) > 0.0 ? normalize(run) : vec2(1.0, 0.0);
    vec2 across = vec2(-along.y, along.x);

    bool at_end = gl_VertexID >= 2;
    float side = gl_VertexID % 2 == 0 ? -1.0 : 1.0;
    // The strips overlap a little, which closes the gaps at corners.
    vec2 offset = across * side + along * (at_end ? 0.5 : -0.5);
    gl_Position = at_end ? to : from;
    gl_Position.xy += offset * width / view_size * gl_Position.w;
    beyond = dot(vec4(at_end ? end : start, 1.0), section);
}
