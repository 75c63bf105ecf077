// Lights the faces from lamps that move with the eye, placed so that a box's three visible faces
// differ and none is black.
in vec3 eye_normal;
in float beyond;

uniform vec3 colour;
uniform float swell;

out vec4 pixel;

void main()
{
    vec3 normal = normalize(eye_normal);
    // Only a curved face has a silhouette. A flat one would show through a thin sheet.
    bool is_silhouette = length(fwidth(normal)) > 1e-5 && abs(normal.z) < 0.6;
    if (beyond > 0.0 || (swell > 0.0 && !is_silhouette))
        discard;
    vec3 key = normalize(vec3(-0.55, 0.55, 0.63));
    vec3 fill = normalize(vec3(0.7, -0.2, 0.6));

    float light = 0.44 + 0.08 * normal.y + 0.52 * max(dot(normal, key), 0.0) +
                  0.12 * max(dot(normal, fill), 0.0);
    float gloss = pow(max(dot(normal, normalize(key + vec3(0.0, 0.0, 1.0))), 0.0), 40.0);
    pixel = vec4(swell > 0.0 ? colour : colour * light + 0.12 * gloss, 1.0);
}
