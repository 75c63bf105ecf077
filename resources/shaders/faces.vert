// Places the faces' vertices, and turns their normals into the eye's frame.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;

uniform mat4 to_clip;
uniform mat3 to_eye;

out vec3 eye_normal;

void main()
{
    eye_normal = to_eye * normal;
    gl_Position = to_clip * vec4(position, 1.0);
}
