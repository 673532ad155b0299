//! The built-in layouts.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use strsim::normalized_damerau_levenshtein;

/// The Chinese name, pinyin and grid of each traditional layout, as listed in jeantimex/klotski
/// (MIT, Su).
pub const LAYOUTS: [(&str, &str, &str); 39] = [
    ("横刀立马", "heng-dao-li-ma", "BAAC/BAAC/DEEF/DGHF/I..J"),
    ("指挥若定", "zhi-hui-ruo-ding", "BAAC/BAAC/DEEF/GHIJ/G..J"),
    ("将拥曹营", "jiang-yong-cao-ying", ".AA./BAAC/BDEC/FDEG/HHIJ"),
    ("齐头并进", "qi-tou-bing-jin", "BAAC/BAAC/DEFG/HIIJ/H..J"),
    ("并分三路", "bing-fen-san-lu", "BAAC/DAAE/DFFE/GHIJ/G..J"),
    ("雨声淅沥", "yu-sheng-xi-li", "BAAC/BAAD/EFFG/EH.G/IH.J"),
    ("左右布兵", "zuo-you-bu-bing", "BAAC/DAAE/FGHI/FGHI/.JJ."),
    ("桃花园中", "tao-hua-yuan-zhong", "BAAC/DAAE/DFGE/HFGI/.JJ."),
    ("一路进军", "yi-lu-jin-jun", "BAAC/BAAD/EFGH/EFGI/.JJ."),
    ("一路顺风", "yi-lu-shun-feng", "BAAC/BAAD/EFFG/EHIG/.JI."),
    ("围而不歼", "wei-er-bu-jian", "BAAC/BAAD/EFFG/EHIJ/.HI."),
    ("捷足先登", "jie-zu-xian-deng", "BAAC/DAAE/.FF./GHIJ/GHIJ"),
    ("插翅难飞", "cha-chi-nan-fei", "BAAC/BAAD/EEFG/HIIJ/H..J"),
    ("守口如瓶 I", "shou-kou-ru-ping-1", "BAAC/BAAC/DE.F/GE.H/IIJJ"),
    ("守口如瓶 II", "shou-kou-ru-ping-2", "BAAC/DAAE/DF.E/GF.H/IIJJ"),
    ("双将挡路", "shuang-jiang-dang-lu", "BAAC/BAAD/EFFG/EHHG/I..J"),
    ("横马当关", "heng-ma-dang-guan", "BAAC/BAAC/DDEE/FG.H/IG.J"),
    ("层层设防 I", "ceng-ceng-she-fang-1", "BAAC/BAAC/DEEF/GHHI/.JJ."),
    ("层层设防 II", "ceng-ceng-she-fang-2", "BAAC/DAAE/DFFE/GHHI/.JJ."),
    ("兵挡将阻", "bing-dang-jiang-zu", "BAAC/DAAC/EFFG/EHHI/.JJ."),
    ("堵塞要道", "du-se-yao-dao", "BAAC/DAAE/FGHH/FGII/.JJ."),
    ("瓮中之鳖", "weng-zhong-zhi-bie", "BAAC/BAAC/DDEE/FGGH/I..J"),
    ("层峦叠嶂", "ceng-luan-die-zhang", "BAAC/BAAC/DEEF/GGHH/I..J"),
    ("水泄不通", "shui-xie-bu-tong", "BAAC/BAAD/EEFF/GGHH/I..J"),
    ("四路进兵", "si-lu-jin-bing", "BAAC/DAAE/F.GG/F.HH/IIJJ"),
    ("入地无门", "ru-di-wu-men", "BAAC/BAAD/EFFG/HHII/.JJ."),
    ("勇闯五关", "yong-chuang-wu-guan", "BAAC/DAAE/FFGG/HHII/.JJ."),
    ("四面楚歌", "si-mian-chu-ge", "BCDE/BAAE/FAAG/HIIG/H..J"),
    ("前呼后拥", "qian-hu-hou-yong", "BCAA/DDAA/EEFF/GGHH/..IJ"),
    ("兵临曹营", "bing-lin-cao-ying", "BAAC/DAAE/FGGH/FIJH/.IJ."),
    ("五将逼宫", "wu-jiang-bi-gong", "BBCC/DAAE/DAAE/FGGH/I..J"),
    ("前挡后阻", "qian-dang-hou-zu", "AABB/AACD/EFCG/EFHI/.JJ."),
    ("近在咫尺", "jin-zai-zhi-chi", "BCDE/FCDE/GGHI/JJAA/..AA"),
    ("走投无路", "zou-tou-wu-lu", "BAAC/BAAC/DEFG/DEHG/I..J"),
    ("比翼横空", "bi-yi-heng-kong", "BBAA/CCAA/DDEE/F.GH/I.JH"),
    ("夹道藏兵", "jia-dao-cang-bing", "AABC/AADC/EEFF/GGHH/I..J"),
    ("屯兵东路", "tun-bing-dong-lu", "AABC/AABC/DDEF/GHIJ/GH.."),
    ("四将连关", "si-jiang-lian-guan", "AABB/AACC/DEFF/DEGH/I..J"),
    ("峰回路转", "feng-hui-lu-zhuan", "BCDE/AAFE/AAFG/.HHG/.IJJ"),
];

/// The [`key`] of each name, with the name and its grid.
static NAMES: LazyLock<BTreeMap<String, (&str, &str)>> = LazyLock::new(|| {
    let names =
        LAYOUTS.iter().flat_map(|&(chinese, pinyin, grid)| [(chinese, grid), (pinyin, grid)]);
    names.chain([("classic", LAYOUTS[0].2)]).map(|entry| (key(entry.0), entry)).collect()
});

/// What tells one name from another: not its case, its spacing or how it writes a numeral.
fn key(name: &str) -> String {
    let letters = name.chars().filter(|&c| !c.is_whitespace() && c != '-' && c != '_');
    String::from_iter(letters).to_lowercase().replace(['1', 'ⅰ'], "i").replace(['2', 'ⅱ'], "ii")
}

/// The grid of the layout called `name`.
pub fn find(name: &str) -> Option<&'static str> {
    NAMES.get(&key(name)).map(|&(_, grid)| grid)
}

/// The name that `word` is most likely a misspelling of.
pub fn nearest(word: &str) -> Option<&'static str> {
    let word = key(word);
    // Comparing is slow, and a name of quite another length cannot be near.
    let alike = NAMES.iter().filter(|(key, _)| key.len().abs_diff(word.len()) * 2 <= key.len());
    let near = alike.map(|(key, &(name, _))| (normalized_damerau_levenshtein(&word, key), name));
    near.filter(|near| near.0 >= 0.5).min_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, name)| name)
}
