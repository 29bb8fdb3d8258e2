package io.warpbay.provider.local;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CudaMajorsTest {
    private final CudaMajors majors = new CudaMajors();

    @TempDir
    Path folder;

    @Test
    void aFileIsReadAgainOnlyOnceItHasChanged() throws IOException {
        assertThat(majors.of(write("libcublasLt.so.12", 0))).hasValue(12);
        assertThat(majors.of(write("libcublasLt.so.13", 0))).hasValue(12);
        assertThat(majors.of(write("libcublasLt.so.13", 5000))).hasValue(13);
        assertThat(majors.of(write("a longer libcublasLt.so.12", 5000))).hasValue(12);
    }

    private Path write(String text, long millis) throws IOException {
        return Files.setLastModifiedTime(
                Files.writeString(folder.resolve("libcudnn.so.9"), text + "\0"), FileTime.fromMillis(millis));
    }
}
