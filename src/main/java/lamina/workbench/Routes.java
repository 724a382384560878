package lamina.workbench;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Function;
import lamina.table.InputException;
import lamina.workbench.folder.DataFiles;
import lamina.workbench.folder.Denial;
import lamina.workbench.folder.TextFiles;
import org.apache.commons.io.IOUtils;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;

/** HTTP to calls and back. A GET fetches a file of the page and changes nothing; all else is a POST of JSON, or an upload. */
final class Routes extends Handler.Abstract {
    private static final String API = "api/";

    /** Room for the largest text file, with its escapes. */
    private static final int MOST_REQUEST_BYTES = 2 * TextFiles.MOST_BYTES;

    private static final ObjectMapper JSON = new ObjectMapper();

    private final Map<String, Function<JsonNode, Object>> calls;
    private final DataFiles tables;

    Routes(Map<String, Function<JsonNode, Object>> calls, DataFiles tables) {
        this.calls = Map.copyOf(calls);
        this.tables = tables;
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) throws IOException {
        String path = Guard.within(request);
        if (request.getMethod().equals("GET")) {
            Optional<PageFiles.File> file = PageFiles.find(path);
            if (file.isPresent()) {
                response.getHeaders().put(HttpHeader.CONTENT_TYPE, file.get().type());
                response.write(true, ByteBuffer.wrap(file.get().bytes()), callback);
                return true;
            }
        }
        // Reading a large table may take longer than a connection is allowed to be idle.
        request.addIdleTimeoutListener(timeout -> false);
        String call = request.getMethod().equals("POST") && path.startsWith(API) ? path.substring(API.length()) : "";
        Object answer;
        try {
            answer = answer(call, request, response);
        } catch (InputException e) {
            response.setStatus(status(e));
            answer = Map.of("error", String.valueOf(e.getMessage()));
        } catch (CancellationException e) {
            response.setStatus(HttpStatus.SERVICE_UNAVAILABLE_503);
            answer = Map.of("error", "The workbench is stopping.");
        }
        response.getHeaders().put(HttpHeader.CONTENT_TYPE, "application/json");
        response.write(true, ByteBuffer.wrap(JSON.writeValueAsBytes(answer)), callback);
        return true;
    }

    private Object answer(String name, Request request, Response response) throws IOException {
        if (name.equals("upload")) {
            String file = Objects.requireNonNullElse(
                    Request.extractQueryParameters(request).getValue("name"), "");
            InputStream content = Request.asInputStream(request);
            try {
                tables.store(file, content, request.getLength(), DataFiles.MOST_UPLOAD_BYTES);
            } catch (InputException e) {
                // A browser reads the answer only once it has sent the whole file.
                if (status(e) != HttpStatus.PAYLOAD_TOO_LARGE_413) {
                    IOUtils.skip(content, DataFiles.MOST_UPLOAD_BYTES);
                }
                throw e;
            }
            return Map.of("name", file);
        }
        Function<JsonNode, Object> call = calls.get(name);
        if (call == null) {
            response.setStatus(HttpStatus.NOT_FOUND_404);
            return Map.of("error", "The workbench has no such page.");
        }
        byte[] body = Request.asInputStream(request).readNBytes(MOST_REQUEST_BYTES + 1);
        if (body.length > MOST_REQUEST_BYTES) {
            throw new Denial(
                    Denial.Reason.TOO_LARGE, "A request may have " + MOST_REQUEST_BYTES / 1_000_000 + " MB at most.");
        }
        try {
            return call.apply(JSON.readTree(body));
        } catch (JsonProcessingException e) {
            throw new InputException("This request is not JSON.", e);
        }
    }

    /** One field of a request. */
    static <T> T field(JsonNode request, String name, Class<T> type) {
        try {
            return Optional.ofNullable(request.hasNonNull(name) ? JSON.treeToValue(request.path(name), type) : null)
                    .orElseThrow(() -> new InputException("This request lacks its " + name + "."));
        } catch (JsonProcessingException e) {
            throw new InputException("This request's " + name + " has the wrong form.", e);
        }
    }

    private static int status(InputException refusal) {
        return !(refusal instanceof Denial denial)
                ? HttpStatus.BAD_REQUEST_400
                : switch (denial.reason()) {
                    case FORBIDDEN -> HttpStatus.FORBIDDEN_403;
                    case CONFLICT -> HttpStatus.CONFLICT_409;
                    case TOO_LARGE -> HttpStatus.PAYLOAD_TOO_LARGE_413;
                };
    }
}
