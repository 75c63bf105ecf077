/* Redirects are followed here: libsoup would carry the token to other servers, and would lose the
 * hash, which the hub gives only with the redirect. */
#include "engine/nn/request.h"

enum {
    MAX_REDIRECTS = 10
};

static gboolean is_endpoint(const PfClient *client, GUri *uri)
{
    g_autoptr(GUri) endpoint = g_uri_parse(client->endpoint, SOUP_HTTP_URI_FLAGS, NULL);
    return endpoint && g_str_equal(g_uri_get_scheme(uri), g_uri_get_scheme(endpoint)) &&
           g_strcmp0(g_uri_get_host(uri), g_uri_get_host(endpoint)) == 0 &&
           g_uri_get_port(uri) == g_uri_get_port(endpoint);
}

static SoupMessage *new_message(const PfClient *client, const char *method, const char *url,
                                goffset offset, GError **error)
{
    SoupMessage *message = url ? soup_message_new(method, url) : NULL;
    if (!message) {
        g_set_error(error, PF_ERROR, PF_ERROR_MODEL, "that is not a web address");
        return NULL;
    }
    soup_message_add_flags(message, SOUP_MESSAGE_NO_REDIRECT);
    /* Sizes and offsets count the file's own bytes, so it must not be compressed on the way. */
    soup_message_disable_feature(message, SOUP_TYPE_CONTENT_DECODER);
    SoupMessageHeaders *headers = soup_message_get_request_headers(message);
    if (offset > 0)
        soup_message_headers_set_range(headers, offset, -1);
    if (client->token && is_endpoint(client, soup_message_get_uri(message))) {
        g_autofree char *bearer = g_strconcat("Bearer ", client->token, NULL);
        soup_message_headers_replace(headers, "Authorization", bearer);
    }
    return message;
}

static const char *header(SoupMessage *message, const char *name)
{
    return soup_message_headers_get_one(soup_message_get_response_headers(message), name);
}

static gboolean is_redirect(SoupMessage *message)
{
    return SOUP_STATUS_IS_REDIRECTION(soup_message_get_status(message)) &&
           header(message, "Location");
}

static char *redirect_target(SoupMessage *message)
{
    g_autoptr(GUri) target = g_uri_parse_relative(
        soup_message_get_uri(message), header(message, "Location"), SOUP_HTTP_URI_FLAGS, NULL);
    return target ? g_uri_to_string(target) : NULL;
}

static gboolean check_status(SoupMessage *message, GError **error)
{
    SoupStatus status = soup_message_get_status(message);
    if (status == SOUP_STATUS_OK || status == SOUP_STATUS_PARTIAL_CONTENT)
        return TRUE;
    gboolean absent = status == SOUP_STATUS_NOT_FOUND || status == SOUP_STATUS_FORBIDDEN ||
                      status == SOUP_STATUS_UNAUTHORIZED;
    if (g_strcmp0(header(message, "X-Error-Code"), "GatedRepo") == 0)
        g_set_error(error, PF_REQUEST_GATED, 0, "the model is gated");
    else
        g_set_error(error, G_IO_ERROR, absent ? G_IO_ERROR_NOT_FOUND : G_IO_ERROR_FAILED,
                    "the server answered %d %s", status, soup_status_get_phrase(status));
    return FALSE;
}

/* A wrong answer is refused before it is read, so that it cannot cost what has arrived so far. */
static gboolean check_content(SoupMessage *message, goffset length, GError **error)
{
    SoupMessageHeaders *headers = soup_message_get_response_headers(message);
    if (g_strcmp0(soup_message_headers_get_content_type(headers, NULL), "text/html") == 0)
        return pf_fail(error, PF_ERROR_MODEL,
                       "a web page came in its place, so the network may want you to log in");
    goffset offered = soup_message_headers_get_content_length(headers);
    return length < 0 || !header(message, "Content-Length") || offered == length ||
           pf_fail(error, PF_ERROR_MODEL,
                   "the server offers %" G_GOFFSET_FORMAT " bytes in place of %" G_GOFFSET_FORMAT,
                   offered, length);
}

/* Keeps the first that is given, since the storage behind the hub has tags of its own. */
static void note_hex(char *out, gsize size, const char *value, const char *pattern)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!*out && value && g_regex_match(regex, value, 0, &match)) {
        g_autofree char *hex = g_match_info_fetch(match, 1);
        g_strlcpy(out, hex, size);
    }
}

/* Returns whether that is all. */
static gboolean note_facts(SoupMessage *message, PfFileFacts *facts)
{
    static const char tag[] = "^(?:W/)?\"?([0-9a-f]{64}|[0-9a-f]{40})\"?$";
    note_hex(facts->commit, sizeof facts->commit, header(message, "X-Repo-Commit"),
             "^([0-9a-f]{40})$");
    note_hex(facts->hash, sizeof facts->hash, header(message, "X-Linked-Etag"), tag);
    const char *size = header(message, "X-Linked-Size");
    if (!is_redirect(message)) {
        note_hex(facts->hash, sizeof facts->hash, header(message, "ETag"), tag);
        size = size ? size : header(message, "Content-Length");
    }
    facts->size = size ? g_ascii_strtoll(size, NULL, 10) : 0;
    return facts->size > 0 && *facts->hash;
}

/* With @facts, asks for headers only, and stops as soon as they are known. */
static GInputStream *follow(const PfClient *client, const char *url, goffset size, goffset *offset,
                            PfFileFacts *facts, GError **error)
{
    g_autofree char *address = g_strdup(url);
    for (int n = 0;; n++) {
        g_autoptr(SoupMessage) message = new_message(
            client, facts ? SOUP_METHOD_HEAD : SOUP_METHOD_GET, address, *offset, error);
        g_autoptr(GInputStream) body =
            message ? soup_session_send(client->session, message, client->cancellable, error)
                    : NULL;
        if (!body)
            return NULL;
        gboolean goes_on = is_redirect(message) && n < MAX_REDIRECTS;
        if (!goes_on && !check_status(message, error))
            return NULL;
        if (soup_message_get_status(message) == SOUP_STATUS_OK)
            *offset = 0;
        if (!goes_on && !check_content(message, facts ? -1 : size - *offset, error))
            return NULL;
        if ((facts && note_facts(message, facts)) || !goes_on)
            return g_steal_pointer(&body);
        g_free(address);
        address = redirect_target(message);
    }
}

GInputStream *pf_request_body(const PfClient *client, const char *url, goffset size,
                              goffset *offset, GError **error)
{
    return follow(client, url, size, offset, NULL, error);
}

gboolean pf_request_facts(const PfClient *client, const char *url, PfFileFacts *facts,
                          GError **error)
{
    *facts = (PfFileFacts){0};
    g_autoptr(GInputStream) body = follow(client, url, 0, &(goffset){0}, facts, error);
    return body && ((facts->size > 0 && *facts->hash) ||
                    pf_fail(error, PF_ERROR_MODEL, "the server gives no size and hash to check"));
}
