use super::*;
use stun2d_lanes::{Doubles, Lanes};

type D = <f32 as Lanes>::Doubles;

fn order(count: usize, edges: &[[u32; 2]], most_work: usize) -> Option<(Orderer, Vec<u32>, Patterns, PatternSpan)> {
    let (mut orderer, mut patterns) = (Orderer::default(), Patterns::default());
    orderer.begin(count);
    let blocks = edges.iter().map(|&[a, b]| orderer.connect(a, b)).collect();
    let span = orderer.finish(&mut patterns, most_work)?;
    Some((orderer, blocks, patterns, span))
}

#[test]
fn random_stiff_graphs_give_back_a_known_solution() {
    for seed in 0..40 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let count = rng.u32(2..40);
        let edges: Vec<_> =
            (0..rng.u32(0..3 * count)).map(|_| [rng.u32(..count), rng.u32(..count)]).filter(|[a, b]| a != b).collect();
        let (orderer, blocks, patterns, span) = order(count as usize, &edges, usize::MAX).unwrap();
        let mut vector = |least: f64| D::new([least + rng.f64(), least + rng.f64(), least + rng.f64(), 0.0]);
        let masses: Vec<D> = (0..count).map(|_| vector(0.5)).collect();
        let known: Vec<D> = (0..count).map(|_| vector(-0.5)).collect();
        let mut values: Vec<D> = masses.iter().zip(&known).map(|(&mass, &value)| mass * value).collect();
        let mut factor = Factor::default();
        factor.reset(patterns.get(&span), &masses);
        // Each edge adds u uᵀ, for a long vector u over its two nodes.
        for (&[a, b], block) in edges.iter().zip(blocks) {
            let [later, earlier] = if orderer.is_later(a, b) { [a, b] } else { [b, a] };
            let [u, w] = [(); 2].map(|()| vector(-0.5) * D::splat(1e4));
            for (block, rows, columns) in [(later, u, u), (earlier, w, w), (block, u, w)] {
                for (column, scale) in factor.blocks[block as usize].iter_mut().zip(columns.to_array()) {
                    *column = *column + rows * D::splat(scale);
                }
            }
            let along = D::splat((u * known[later as usize] + w * known[earlier as usize]).sum());
            values[later as usize] = values[later as usize] + u * along;
            values[earlier as usize] = values[earlier as usize] + w * along;
        }
        factor.factorize(patterns.get(&span), &masses);
        factor.solve(patterns.get(&span), &mut values);
        for (&found, &wanted) in values.iter().zip(&known) {
            assert!((found - wanted).abs().sum() < 1e-6, "seed {seed}");
        }
    }
}

#[test]
fn chains_and_stars_take_work_in_proportion_to_their_size() {
    let count = 20_000;
    for joined_to in [|node: u32| node - 1, |_| 0] {
        let edges: Vec<_> = (1..count).map(|node| [joined_to(node), node]).collect();
        assert!(order(count as usize, &edges, 12 * count as usize).is_some());
    }
}

#[test]
fn a_dense_graph_is_refused() {
    let edges: Vec<_> = (0..100).flat_map(|a| (0..a).map(move |b| [a, b])).collect();
    assert!(order(100, &edges, 50 * edges.len()).is_none());
}
