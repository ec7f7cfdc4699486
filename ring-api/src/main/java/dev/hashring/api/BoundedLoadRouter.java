package dev.hashring.api;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.ToLongFunction;

/**
 * Routes requests over a ring so that hot keys cannot overload a node, after Mirrokni, Thorup and Zadimoghaddam,
 * "Consistent Hashing with Bounded Loads". Thread-safe.
 *
 * <pre>{@code
 * BoundedLoadRouter router = new BoundedLoadRouter(ring, 1.25);
 * try (BoundedLoadRouter.Lease lease = router.acquire("user:1").orElseThrow()) {
 *     send(lease.node());
 * }
 * }</pre>
 *
 * <p>No node takes a lease beyond {@code ceil(factor * fair share)}, where its fair share is its weight's part of all
 * open leases, the new one included. A key goes to its owner whenever the owner has room. Otherwise it may go to any
 * node, so this suits caches and stateless servers, not stores. Leases are never taken back: a node can be over its
 * bound after other leases close or the ring changes, and then takes none until it is under again.
 */
public final class BoundedLoadRouter {
    /*
     * A key whose owner is full probes the ring at re-hashed positions. Walking clockwise instead would send all of a
     * full node's overflow to its neighbours, and theirs onwards. The first probes depend on the key alone, so that a
     * warm key keeps to a few caches. Later ones differ from call to call, so that a key that fills hundreds of nodes
     * does not try them all each time. If those fail too, a scan finds room: the bounds sum to at least the leases.
     *
     * The bound ties each node's count to the total, so one lock guards them all. Keys are hashed outside it.
     */

    private static final int PROBES_BY_KEY = 8;
    private static final int PROBES = 32;

    private final BigDecimal factor;
    private final Object lock = new Object();
    private volatile Fleet fleet;

    /** The count of each member, and of each node that left with leases open. */
    private final Map<String, Load> loads = new HashMap<>();

    private long inFlight;
    private long salt;

    /**
     * Creates a router with no open leases.
     *
     * @param ring any ring
     * @param factor how far a node may pass its fair share, at least 1; lower keeps load more even, and higher keeps
     *     more keys with their owners
     */
    public BoundedLoadRouter(Ring ring, double factor) {
        if (!(factor >= 1 && Double.isFinite(factor))) {
            throw new IllegalArgumentException("the load factor must be finite and at least 1, not " + factor);
        }
        this.factor = BigDecimal.valueOf(factor);
        fleet = enlist(ring, boundsOf(ring));
    }

    /**
     * Returns a lease on a node for this key, or empty if the ring is. Never waits for room. Takes constant time unless
     * nearly every node is full.
     */
    public Optional<Lease> acquire(String key) {
        return acquireAt(ring -> ring.position(key));
    }

    /** As {@link #acquire(String)}, for bytes. */
    public Optional<Lease> acquire(byte[] key) {
        return acquireAt(ring -> ring.position(key, 0, key.length));
    }

    /** Returns the ring in use. */
    public Ring ring() {
        return fleet.ring;
    }

    /**
     * Routes over another ring from now on. Nodes keep their counts by name. Leases on a node that has left stay open,
     * and count as in flight, until they are closed.
     */
    public void setRing(Ring ring) {
        List<LoadBound> bounds = boundsOf(ring);
        synchronized (lock) {
            fleet = enlist(ring, bounds);
        }
    }

    /** Returns the number of open leases. */
    public long inFlight() {
        synchronized (lock) {
            return inFlight;
        }
    }

    /** Returns the number of open leases on the named node, which need not be in the ring. */
    public long inFlight(String name) {
        synchronized (lock) {
            Load load = loads.get(name);
            return load == null ? 0 : load.leases;
        }
    }

    /** Returns the open leases at one instant, sorted by node name: of every member, and of former ones with any. */
    public Map<String, Long> inFlightByNode() {
        Map<String, Long> counts = new TreeMap<>(CodePointOrder.INSTANCE);
        synchronized (lock) {
            loads.forEach((name, load) -> {
                if (load.leases > 0 || fleet.byName.containsKey(name)) {
                    counts.put(name, load.leases);
                }
            });
        }
        return Collections.unmodifiableMap(counts);
    }

    private Optional<Lease> acquireAt(ToLongFunction<Ring> positionOn) {
        while (true) {
            Fleet seen = fleet;
            long position = positionOn.applyAsLong(seen.ring);
            if (seen.members.isEmpty()) {
                return Optional.empty();
            }
            Member owner = seen.memberAt(position);
            synchronized (lock) {
                // After a swap the owner, and even the hash, may be another.
                if (seen == fleet) {
                    Member member = hasRoom(owner) ? owner : overflow(seen, position);
                    member.load.leases++;
                    inFlight++;
                    return Optional.of(new Lease(member));
                }
            }
        }
    }

    private boolean hasRoom(Member member) {
        return member.bound.hasRoom(member.load.leases, inFlight + 1);
    }

    private Member overflow(Fleet current, long position) {
        Units units = current.ring.settings().units();
        long ordinal = position;
        for (int probe = 0; probe < PROBES; probe++) {
            ordinal = rehash(probe == PROBES_BY_KEY ? ordinal + salt++ : ordinal);
            Member member = current.memberAt(units.fromOrdinal(ordinal));
            if (hasRoom(member)) {
                return member;
            }
        }
        int size = current.members.size();
        int index = Math.floorMod(ordinal, size);
        while (!hasRoom(current.members.get(index))) {
            index = (index + 1) % size;
        }
        return current.members.get(index);
    }

    /** Steps a 64-bit linear congruential generator, then folds its good high bits into the low ones. */
    private static long rehash(long value) {
        long next = value * 0xD134_2543_DE82_EF95L + 0x9E37_79B9_7F4A_7C15L;
        return next ^ (next >>> 32);
    }

    private List<LoadBound> boundsOf(Ring ring) {
        List<BigDecimal> weights = ring.nodes().stream()
                .map(node -> BigDecimal.valueOf(node.weight()))
                .toList();
        BigDecimal total = weights.stream().reduce(BigDecimal.ZERO, BigDecimal::add);
        return weights.stream()
                .map(weight -> new LoadBound(factor, weight, total))
                .toList();
    }

    private Fleet enlist(Ring ring, List<LoadBound> bounds) {
        loads.values().removeIf(load -> load.leases == 0);
        List<Member> members = new ArrayList<>();
        Map<String, Member> byName = new HashMap<>();
        for (Node node : ring.nodes()) {
            Load load = loads.computeIfAbsent(node.name(), name -> new Load());
            Member member = new Member(node, bounds.get(members.size()), load);
            members.add(member);
            byName.put(node.name(), member);
        }
        return new Fleet(ring, members, byName);
    }

    /** One request's place on a node. It counts towards the node's load until it is closed. */
    public final class Lease implements AutoCloseable {
        private final Member member;
        private boolean closed;

        private Lease(Member member) {
            this.member = member;
        }

        /** Returns the node to send the request to. */
        public Node node() {
            return member.node;
        }

        /** Gives the place back. Any thread may call this, and further calls do nothing. */
        @Override
        public void close() {
            synchronized (lock) {
                if (!closed) {
                    closed = true;
                    member.load.leases--;
                    inFlight--;
                }
            }
        }
    }

    private static final class Load {
        long leases;
    }

    private record Member(Node node, LoadBound bound, Load load) {}

    private static final class Fleet {
        final Ring ring;
        final List<Member> members;
        final Map<String, Member> byName;

        Fleet(Ring ring, List<Member> members, Map<String, Member> byName) {
            this.ring = ring;
            this.members = members;
            this.byName = byName;
        }

        Member memberAt(long position) {
            return Objects.requireNonNull(
                    byName.get(ring.ownerAt(position).orElseThrow().name()));
        }
    }
}
