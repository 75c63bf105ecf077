// Places the faces' vertices, and turns their normals into the eye's frame.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;

uniform mat4 to_clip;
uniform mat3 to_eye;
uniform vec2 view_size; // pixels
uniform float swell;    // pixels, outward on the screen
uniform vec4 section;

out vec3 eye_normal;
out float beyond;

void main()
{
    eye_normal = to_eye * normal;
    gl_Position = to_clip * vec4(position, 1.0);
    gl_Position.xy += 1.8 * eye_normal.xy * swell / view_size * gl_Position.w;
    beyond = dot(vec4(position, 1.0), section);
}
