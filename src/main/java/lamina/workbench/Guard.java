package lamina.workbench;

import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/**
 * Lets in only the user's own page. Rule files are code, so whoever gets past here can do all that the user can. The secret
 * is the first part of every path: a cookie would also go to other servers on this machine.
 */
final class Guard extends Handler.Wrapper {
    static final String LOOPBACK = "127.0.0.1";

    private static final int SECRET_BYTES = 16;
    private static final SecureRandom RANDOM = new SecureRandom();

    /** The report's pictures bring their own styles. No script runs but the workbench's own files. */
    private static final String POLICY = "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline';"
            + " img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

    private final String secret;

    Guard(Handler guarded) {
        super(guarded);
        byte[] bytes = new byte[SECRET_BYTES];
        RANDOM.nextBytes(bytes);
        secret = HexFormat.of().formatHex(bytes);
    }

    String address(InetSocketAddress socket) {
        return "http://" + socket.getAddress().getHostAddress() + ":" + socket.getPort() + "/" + secret + "/";
    }

    /** The path after the secret, of a request that has been let in. */
    static String within(Request request) {
        return request.getHttpURI().getPath().substring(2 * SECRET_BYTES + 2);
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) throws Exception {
        response.getHeaders()
                .put("Content-Security-Policy", POLICY)
                .put("Referrer-Policy", "same-origin")
                .put("X-Content-Type-Options", "nosniff")
                .put("Cross-Origin-Resource-Policy", "same-origin")
                .put("Cross-Origin-Opener-Policy", "same-origin")
                .put(HttpHeader.CACHE_CONTROL, "no-store");
        int port = Request.getLocalPort(request);
        String suffix = port == 80 ? "" : ":" + port;
        List<String> hosts = request.getHeaders().getValuesList(HttpHeader.HOST);
        if (hosts.size() != 1
                || !List.of(LOOPBACK + suffix, "localhost" + suffix).contains(hosts.get(0))) {
            return refuse(response, callback, "The workbench answers only at the address that it printed.");
        } else if (!request.getHeaders().getValuesList(HttpHeader.ORIGIN).stream()
                .allMatch(("http://" + hosts.get(0))::equals)) {
            return refuse(response, callback, "The workbench answers only its own page.");
        } else if (!knowsSecret(String.valueOf(request.getHttpURI().getPath()))) {
            return refuse(
                    response,
                    callback,
                    "Open the whole address that lamina workbench printed, with its last slash. It is new at each start.");
        }
        return super.handle(request, response, callback);
    }

    private boolean knowsSecret(String path) {
        String expected = "/" + secret + "/";
        return MessageDigest.isEqual(
                expected.getBytes(StandardCharsets.UTF_8),
                path.substring(0, Math.min(path.length(), expected.length())).getBytes(StandardCharsets.UTF_8));
    }

    private static boolean refuse(Response response, Callback callback, String message) {
        response.setStatus(HttpStatus.FORBIDDEN_403);
        response.getHeaders().put(HttpHeader.CONTENT_TYPE, "text/plain; charset=utf-8");
        Content.Sink.write(response, true, message + "\n", callback);
        return true;
    }
}
