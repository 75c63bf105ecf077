/* What the environment says about downloads, in the variables that other tools read too. */
#include "engine/nn/settings.h"

enum {
    SILENCE_LIMIT_SECONDS = 120
};

const char *pf_setting(const char *name, const char *otherwise)
{
    const char *value = g_getenv(name);
    return value && *value ? value : otherwise;
}

gboolean pf_settings_offline(void)
{
    return g_regex_match_simple("^(1|on|true|yes)$", pf_setting("HF_HUB_OFFLINE", ""),
                                G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

static const char *in_either_case(const char *name, const char *otherwise)
{
    g_autofree char *upper = g_ascii_strup(name, -1);
    return pf_setting(name, pf_setting(upper, otherwise));
}

static gboolean add_proxy(GProxyResolver *resolver, const char *scheme)
{
    g_autofree char *name = g_strconcat(scheme, "_proxy", NULL);
    const char *proxy = in_either_case(name, in_either_case("all_proxy", NULL));
    if (!proxy)
        return FALSE;
    g_autoptr(GString) uri = g_string_new(strstr(proxy, "://") ? "" : "http://");
    /* GIO always leaves names to the proxy, and so has no such scheme. */
    g_string_replace(g_string_append(uri, proxy), "socks5h://", "socks5://", 1);
    g_simple_proxy_resolver_set_uri_proxy(G_SIMPLE_PROXY_RESOLVER(resolver), scheme, uri->str);
    return TRUE;
}

/* Returns NULL if no variable names a proxy. GIO's own choice ignores them under GNOME. */
static GProxyResolver *new_resolver(void)
{
    g_auto(GStrv) direct = g_strsplit_set(in_either_case("no_proxy", ""), ", ", -1);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (char **host = direct; *host; host++)
        if (**host)
            g_strv_builder_add(builder, *host);
    g_auto(GStrv) hosts = g_strv_builder_end(builder);
    g_autoptr(GProxyResolver) resolver = g_simple_proxy_resolver_new(NULL, hosts);
    if (g_strv_contains((const char *const *)hosts, "*"))
        return g_steal_pointer(&resolver);
    gboolean plain = add_proxy(resolver, "http"), secure = add_proxy(resolver, "https");
    return plain || secure ? g_steal_pointer(&resolver) : NULL;
}

SoupSession *pf_settings_new_session(void)
{
    guint64 seconds = SILENCE_LIMIT_SECONDS;
    g_ascii_string_to_unsigned(pf_setting("HF_HUB_DOWNLOAD_TIMEOUT", ""), 10, 1, G_MAXINT / 1000,
                               &seconds, NULL);
    SoupSession *session =
        soup_session_new_with_options("user-agent", "planform", "timeout", (guint)seconds, NULL);
    g_autoptr(GProxyResolver) resolver = new_resolver();
    if (resolver)
        soup_session_set_proxy_resolver(session, resolver);
    return session;
}

char *pf_settings_shared_path(const char *repository, const char *kind, const char *name)
{
    g_autofree char *home = g_build_filename(g_get_user_cache_dir(), "huggingface", NULL);
    g_autofree char *hub = g_build_filename(pf_setting("HF_HOME", home), "hub", NULL);
    g_autoptr(GString) model = g_string_new("models--");
    g_string_replace(g_string_append(model, repository), "/", "--", 0);
    return g_build_filename(pf_setting("HF_HUB_CACHE", hub), model->str, kind, name, NULL);
}
