//! Every width against plain `f32`, and stages on several threads.

use stun2d_lanes::{Doubles, Kernel, Lanes, MAX_WIDTH, Mask, Simd, SlotList, Slots, Table, Team, Threads};

const AWKWARD: [f32; 8] = [0.0, -0.0, 1.5, -3.25, f32::NAN, f32::INFINITY, 1e-40, 1e30];

fn same(got: f32, want: f32) -> bool {
    got.to_bits() == want.to_bits() || (got.is_nan() && want.is_nan())
}

struct Arithmetic;

impl Kernel for Arithmetic {
    fn run<L: Lanes>(self) {
        for shift in 0..64 {
            let (left, right) = (|i: usize| AWKWARD[(i + shift) % 8], |i: usize| AWKWARD[(i + shift / 8) % 8]);
            let (a, b) = (L::from_fn(left), L::from_fn(right));
            let results = [a + b, a * b - a, a / b, -a, a.abs().sqrt(), a.min(b), a.max(b), a.keep(a.at_most(b))];
            for lane in 0..L::WIDTH {
                let (x, y) = (left(lane), right(lane));
                let (min, max) = (if x < y { x } else { y }, if x > y { x } else { y });
                let wanted = [x + y, x * y - x, x / y, -x, x.abs().sqrt(), min, max, if x <= y { x } else { 0.0 }];
                for (i, (got, want)) in results.iter().zip(wanted).enumerate() {
                    assert!(same(got.to_array()[lane], want), "operation {i} of {x} and {y}, {} wide", L::WIDTH);
                }
                assert_eq!((a.less(b) | !a.equals(a)).bits() >> lane & 1 == 1, x < y || x.is_nan());
            }
        }
    }
}

struct DoubleArithmetic;

impl Kernel for DoubleArithmetic {
    fn run<L: Lanes>(self) {
        let same = |got: f64, want: f64| got.to_bits() == want.to_bits() || (got.is_nan() && want.is_nan());
        let sum = |[a, b, c, d]: [f64; 4]| (a + b) + (c + d);
        for shift in 0..64 {
            let lanes = |first: usize| std::array::from_fn(|i| f64::from(AWKWARD[(i + first) % 8]) / 3.0);
            let (left, right) = (lanes(shift), lanes(shift / 8));
            let (a, b) = (L::Doubles::new(left), L::Doubles::new(right));
            let results = [a + b, a * b - a, a / b, -a, a.abs(), a.min(b), a.max(b), a.keep(a.less(b))];
            let (sums, wanted_sums) = (L::Doubles::sums([a, b, a]), [sum(left), sum(right), sum(left), 0.0]);
            for lane in 0..4 {
                let (x, y) = (left[lane], right[lane]);
                let (min, max) = (if x < y { x } else { y }, if x > y { x } else { y });
                let wanted = [x + y, x * y - x, x / y, -x, x.abs(), min, max, if x < y { x } else { 0.0 }];
                for (i, (got, want)) in results.iter().zip(wanted).enumerate() {
                    assert!(same(got.to_array()[lane], want), "operation {i} of {x} and {y}, {} wide", L::WIDTH);
                }
                assert!(same(sums.to_array()[lane], wanted_sums[lane]), "the sums of {left:?} and {right:?}");
                assert_eq!(a.less(b).bits() >> lane & 1 == 1, x < y);
            }
        }
    }
}

struct Records;

impl Kernel for Records {
    fn run<L: Lanes>(self) {
        let mut records: Vec<[f32; 8]> = (0..40).map(|r| std::array::from_fn(|f| (10 * r + f) as f32)).collect();
        let table = Table::new(&mut records);
        let values = table.gather(&Slots::<L>::from_fn(|lane| 39 - lane as u32), 16);
        table.scatter(&Slots::<L>::from_fn(|lane| lane as u32), 0, values);
        let mut copied = [[0.0; 4]; MAX_WIDTH];
        L::scatter(L::gather(|lane| records[lane].as_chunks().0[0]), |lane, quad| copied[lane] = quad);
        for (lane, quad) in copied[..L::WIDTH].iter().enumerate() {
            assert_eq!(*quad, [4, 5, 6, 7].map(|f| (10 * (39 - lane) + f) as f32));
        }
    }
}

struct Listed;

impl Kernel for Listed {
    fn run<L: Lanes>(self) {
        let mut records: Vec<[f32; 4]> = (0..40).map(|record| [0.0, record as f32, 0.0, 0.0]).collect();
        let (table, mut list) = (Table::new(&mut records), SlotList::<L>::default());
        list.extend(2, |_, _| 0);
        let entries = list.extend(3, |entry, lane| (2 * lane + entry) as u32);
        let lasts = table.gather_each(&list, entries).map(|[_, values, ..]| values.to_array()[L::WIDTH - 1] as usize);
        assert!(lasts.eq((0..3).map(|entry| 2 * (L::WIDTH - 1) + entry)));
        list.extend(1, |_, lane| if lane + 1 == L::WIDTH { 40 } else { 0 });
        assert!(
            std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| table.gather_each(&list, 0..6).count())).is_err()
        );
    }
}

#[test]
fn a_list_of_slots_gathers_in_turn_and_stays_in_its_table() {
    Simd::available().into_iter().for_each(|simd| Listed.dispatch(simd));
}

struct Widened;

impl Kernel for Widened {
    fn run<L: Lanes>(self) {
        let mut records = [[1.5f32; 8]; 3];
        let table = Table::new(&mut records);
        table.prefetch(u32::MAX, 0);
        let (values, rounded) = ([0.1, -1e-3, 1e40, 7.0], [0.1f32, -1e-3, f32::INFINITY, 7.0]);
        assert_eq!(table.write_doubles(2, L::Doubles::new(values)).to_array(), rounded.map(f64::from));
        assert_eq!(table.read_doubles::<L::Doubles>(2).to_array(), rounded.map(f64::from));
        assert_eq!(records[2].as_chunks().0, [rounded, [1.5; 4]]);
        assert_eq!(records[1], [1.5; 8]);
        assert!(std::panic::catch_unwind(|| Table::new(&mut [[0.0f32; 4]; 3]).read_doubles::<L::Doubles>(3)).is_err());
    }
}

#[test]
fn doubles_are_rounded_into_a_table_and_come_back() {
    Simd::available().into_iter().for_each(|simd| Widened.dispatch(simd));
}

#[test]
#[cfg(target_arch = "x86_64")]
fn a_wider_set_hides_no_narrower_one() {
    let names: Vec<_> = Simd::available().into_iter().map(Simd::name).filter(|&name| name != "sixteen").collect();
    assert_eq!(names, ["scalar", "sse2", "avx2", "avx512"][..names.len()]);
    assert_eq!(names.last(), Some(&Simd::default().name()));
}

struct OutOfBounds;

impl Kernel for OutOfBounds {
    fn run<L: Lanes>(self) {
        let last_is_outside = Slots::<L>::from_fn(|lane| if lane + 1 == L::WIDTH { 3 } else { 0 });
        Table::new(&mut [[0.0f32; 4]; 3]).gather(&last_is_outside, 0);
    }
}

#[test]
fn every_width_computes_what_f32_does() {
    Simd::available().into_iter().for_each(|simd| Arithmetic.dispatch(simd));
}

#[test]
fn every_form_of_doubles_computes_what_f64_does() {
    Simd::available().into_iter().for_each(|simd| DoubleArithmetic.dispatch(simd));
}

#[test]
fn records_come_back_from_their_lanes() {
    Simd::available().into_iter().for_each(|simd| Records.dispatch(simd));
}

#[test]
fn a_slot_outside_the_table_is_caught() {
    for simd in Simd::available() {
        assert!(std::panic::catch_unwind(|| OutOfBounds.dispatch(simd)).is_err());
    }
}

#[test]
fn each_item_is_visited_once_a_stage() {
    let pool = Threads::hosted(3, |task| drop(std::thread::spawn(task)));
    for mut threads in [Threads::new(1), Threads::new(2), Threads::new(7), pool, Threads::hosted(2, |task| task())] {
        let mut items = vec![0; 1001];
        for _ in 0..20 {
            Team::gather(&mut threads, |team| {
                for _ in 0..10 {
                    team.for_each(&mut items, 16, |first, run| (first..).zip(run).for_each(|(i, item)| *item += i));
                }
            });
        }
        assert!(items.iter().enumerate().all(|(i, &item)| item == 200 * i));
    }
}

#[test]
fn a_panic_in_a_task_reaches_the_leader_and_spares_the_threads() {
    let mut threads = Threads::new(3);
    let stage = |threads: &mut Threads, bad: usize| {
        let run = || Team::gather(threads, |team| team.for_each(&mut [0; 64], 1, |first, _| assert_ne!(first, bad)));
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(run))
    };
    assert!(stage(&mut threads, 60).is_err());
    assert!(stage(&mut threads, 64).is_ok());
}
