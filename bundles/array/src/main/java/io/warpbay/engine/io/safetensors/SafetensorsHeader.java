package io.warpbay.engine.io.safetensors;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.util.JsonRecyclerPools;
import io.warpbay.array.DType;
import io.warpbay.engine.io.file.ArrayFiles;
import io.warpbay.internal.compiler.layout.Layout;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The JSON that lists a file's arrays. */
final class SafetensorsHeader {
    private static final String METADATA = "__metadata__";
    private static final JsonFactory JSON = JsonFactory.builder()
            // Buffers that threads keep would keep the bundle's class loader.
            .recyclerPool(JsonRecyclerPools.nonRecyclingPool())
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
            .build();

    private SafetensorsHeader() {}

    static List<Tensor> parse(byte[] text) throws IOException {
        List<Tensor> tensors = new ArrayList<>();
        try (JsonParser json = JSON.createParser(text)) {
            expect(json, json.nextToken(), JsonToken.START_OBJECT);
            for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
                json.nextToken();
                if (name.equals(METADATA)) {
                    json.skipChildren();
                } else {
                    tensors.add(parseTensor(json, name));
                }
            }
        } catch (JsonProcessingException e) {
            throw new IOException(
                    "its header is damaged (" + ArrayFiles.quoted(e.getOriginalMessage()) + "); copy or save it again",
                    e);
        }
        return tensors;
    }

    /** Pads it, so that the values are aligned where the file is mapped. */
    static byte[] format(List<Tensor> tensors, Map<String, String> metadata) throws IOException {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        try (JsonGenerator json = JSON.createGenerator(text)) {
            json.writeStartObject();
            if (!metadata.isEmpty()) {
                json.writeObjectFieldStart(METADATA);
                for (Map.Entry<String, String> entry : new TreeMap<>(metadata).entrySet()) {
                    json.writeStringField(entry.getKey(), entry.getValue());
                }
                json.writeEndObject();
            }
            for (Tensor tensor : tensors) {
                if (tensor.name().equals(METADATA) || tensor.type() == DType.COMPLEX128) {
                    throw new IllegalArgumentException("The safetensors format has no complex128, and no array named "
                            + METADATA + "; convert or rename " + ArrayFiles.quoted(tensor.name()));
                }
                json.writeObjectFieldStart(tensor.name());
                json.writeStringField("dtype", nameOf(tensor.type()));
                json.writeFieldName("shape");
                json.writeArray(tensor.shape().shape(), 0, tensor.shape().rank());
                json.writeFieldName("data_offsets");
                json.writeArray(new long[] {tensor.start(), tensor.end()}, 0, 2);
                json.writeEndObject();
            }
            json.writeEndObject();
        }
        while (text.size() % Long.BYTES != 0) {
            text.write(' ');
        }
        return text.toByteArray();
    }

    private static Tensor parseTensor(JsonParser json, String name) throws IOException {
        expect(json, json.currentToken(), JsonToken.START_OBJECT);
        String type = "";
        long[] shape = {-1};
        long[] offsets = {};
        for (String field = json.nextFieldName(); field != null; field = json.nextFieldName()) {
            json.nextToken();
            switch (field) {
                case "dtype" -> type = json.getValueAsString("");
                case "shape" -> shape = parseNumbers(json);
                case "data_offsets" -> offsets = parseNumbers(json);
                default -> {}
            }
            json.skipChildren();
        }
        try {
            Tensor tensor =
                    new Tensor(name, typeNamed(type, name), Layout.of(shape), offsets.length == 2 ? offsets[0] : -1);
            if (tensor.start() < 0 || tensor.end() != offsets[1]) {
                throw new IOException("the offsets of " + ArrayFiles.quoted(name) + " do not fit its shape "
                        + tensor.shape() + "; save it again");
            }
            return tensor;
        } catch (IllegalArgumentException e) {
            throw new IOException(
                    "no array can have the shape of " + ArrayFiles.quoted(name) + " (" + e.getMessage() + ")", e);
        }
    }

    /** Stops at one more number than a shape may have. */
    private static long[] parseNumbers(JsonParser json) throws IOException {
        expect(json, json.currentToken(), JsonToken.START_ARRAY);
        LongStream.Builder numbers = LongStream.builder();
        for (int count = 0; json.nextToken() == JsonToken.VALUE_NUMBER_INT && count <= Layout.MAX_RANK; count++) {
            numbers.add(json.getLongValue());
        }
        expect(json, json.currentToken(), JsonToken.END_ARRAY);
        return numbers.build().toArray();
    }

    private static void expect(JsonParser json, @Nullable JsonToken found, JsonToken wanted) throws IOException {
        if (found != wanted) {
            throw new JsonParseException(
                    json,
                    "expected " + wanted.asString() + " at byte "
                            + json.currentLocation().getCharOffset());
        }
    }

    private static DType typeNamed(String type, String tensor) throws IOException {
        return Stream.of(DType.values())
                .filter(each -> each != DType.COMPLEX128 && nameOf(each).equals(type))
                .findFirst()
                .orElseThrow(() -> new IOException(ArrayFiles.quoted(tensor) + " has the type "
                        + ArrayFiles.quoted(type) + ", which Warpbay lacks; save it as float16 or bfloat16"));
    }

    private static String nameOf(DType type) {
        return switch (type) {
            case BOOL -> "BOOL";
            case BFLOAT16 -> "BF16";
            default -> type.name().substring(0, 1) + type.bytes() * Byte.SIZE;
        };
    }
}
