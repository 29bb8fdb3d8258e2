package io.warpbay.maven;

import eu.maveniverse.maven.mima.context.Context;
import eu.maveniverse.maven.mima.context.ContextOverrides;
import eu.maveniverse.maven.mima.runtime.standalonestatic.StandaloneStaticRuntime;
import io.warpbay.internal.artifact.MavenRepositories;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.eclipse.aether.ConfigurationProperties;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.repository.RemoteRepository;
import org.eclipse.aether.resolution.ArtifactRequest;
import org.eclipse.aether.resolution.ArtifactResolutionException;
import org.eclipse.aether.transfer.AbstractTransferListener;
import org.eclipse.aether.transfer.ArtifactNotFoundException;
import org.eclipse.aether.transfer.TransferCancelledException;
import org.eclipse.aether.transfer.TransferEvent;
import org.eclipse.aether.transfer.TransferResource;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** Maven Resolver with the mirrors, proxies, servers and profiles of the user's {@code settings.xml}. */
@Component
public final class ResolverRepositories implements MavenRepositories {
    private static final int CONNECT_MILLIS = 5000;

    // Synchronized, since one jar holds several components, which are asked for at once.
    @Override
    public synchronized Path fetch(String coordinates, Duration timeout, Listener listener) throws IOException {
        Transfers transfers = new Transfers(listener);
        ContextOverrides overrides = ContextOverrides.create()
                .withUserSettings(true)
                .checksumPolicy(ContextOverrides.ChecksumPolicy.FAIL)
                .snapshotUpdatePolicy(ContextOverrides.SnapshotUpdatePolicy.ALWAYS)
                .configProperties(Map.of(
                        ConfigurationProperties.CONNECT_TIMEOUT,
                        Math.min(CONNECT_MILLIS, (int) timeout.toMillis()),
                        ConfigurationProperties.REQUEST_TIMEOUT,
                        (int) timeout.toMillis()))
                .transferListener(transfers)
                .build();
        try (Context maven = new StandaloneStaticRuntime().create(overrides)) {
            List<RemoteRepository> repositories = maven.remoteRepositories();
            return maven.repositorySystem()
                    .resolveArtifact(
                            maven.repositorySystemSession(),
                            new ArtifactRequest(new DefaultArtifact(coordinates), repositories, null))
                    .getArtifact()
                    .getFile()
                    .toPath();
        } catch (ArtifactResolutionException e) {
            if (transfers.refusal != null) {
                throw transfers.refusal;
            }
            if (e.getResult().getExceptions().stream().allMatch(ArtifactNotFoundException.class::isInstance)) {
                throw new FileNotFoundException("no repository has " + coordinates);
            }
            throw new IOException(
                    String.valueOf(Objects.requireNonNullElse(e.getCause(), e).getMessage()), e);
        } catch (RuntimeException e) {
            throw new IOException(
                    "Maven's settings cannot be used: "
                            + Objects.requireNonNullElse(e.getCause(), e).getMessage(),
                    e);
        }
    }

    private static final class Transfers extends AbstractTransferListener {
        private final Listener listener;
        private volatile @Nullable IOException refusal;

        Transfers(Listener listener) {
            this.listener = listener;
        }

        @Override
        public void transferStarted(TransferEvent event) throws TransferCancelledException {
            TransferResource resource = event.getResource();
            try {
                listener.started(
                        resource.getRepositoryUrl().replaceFirst("//[^/]*@", "//") + resource.getResourceName(),
                        resource.getFile().toPath(),
                        resource.getContentLength());
            } catch (IOException e) {
                throw cancelled(e);
            }
        }

        @Override
        public void transferProgressed(TransferEvent event) throws TransferCancelledException {
            try {
                listener.reached(event.getTransferredBytes());
            } catch (IOException e) {
                throw cancelled(e);
            }
        }

        private TransferCancelledException cancelled(IOException cause) {
            refusal = cause;
            return new TransferCancelledException(cause.getMessage(), cause);
        }
    }
}
