"""List the names for time zones that neither tzdata nor Babel gives.

A name that stands under several zones gets a question. An abbreviation means the place that uses
it, so `EST` follows New York into summer time. A fraction of an hour means a place that keeps
that offset all year.
"""

OTHER_NAMES = {
    "America/New_York": "ET, EST, EDT, Eastern, NYC, Boston, Philadelphia, Miami, Atlanta, "
    "Washington DC",
    "America/Chicago": "CT, CST, CDT, Central, Houston, Dallas, Austin, Minneapolis",
    "America/Denver": "MT, MST, MDT, Mountain, Salt Lake City",
    "America/Phoenix": "MST, Mountain, Arizona",
    "America/Los_Angeles": "PT, PST, PDT, Pacific, California, San Francisco, San Diego, Seattle, "
    "Las Vegas",
    "America/Vancouver": "Pacific",
    "America/Anchorage": "AKST, AKDT, Alaska",
    "America/Toronto": "Ottawa, Montreal, Quebec",
    "America/Edmonton": "Calgary",
    "America/Halifax": "ADT, Atlantic",
    "America/St_Johns": "NST, NDT, Newfoundland",
    "America/Mexico_City": "CDMX, Guadalajara",
    "America/Sao_Paulo": "BRT, Brasilia, Rio, Rio de Janeiro, Belo Horizonte, Curitiba, "
    "Porto Alegre",
    "Europe/London": "UK, GB, BST, Britain, Great Britain, England, Scotland, Wales, Manchester, "
    "Edinburgh, Glasgow, Cardiff",
    "Europe/Dublin": "IST",
    "Europe/Berlin": "CET, CEST, MEZ, MESZ, München, Muenchen, Munich, Hamburg, Köln, Koeln, "
    "Cologne, Frankfurt, Stuttgart, Düsseldorf, Leipzig, Dresden, Hannover, Bremen, Nürnberg",
    "Europe/Zurich": "Bern, Basel, Genf, Genève, Geneva",
    "Europe/Paris": "Marseille, Lyon, Toulouse, Nice, Nantes, Bordeaux, Lille, Strasbourg",
    "Europe/Madrid": "Barcelona, Sevilla, Seville, Bilbao, Zaragoza, Málaga",
    "Europe/Lisbon": "Porto",
    "Europe/Rome": "Milan, Milano, Naples, Napoli",
    "Europe/Athens": "EET, EEST",
    "Europe/Moscow": "MSK",
    "Asia/Jerusalem": "IST, Tel Aviv",
    "Asia/Tehran": "UTC+3:30",
    "Asia/Kabul": "UTC+4:30",
    "Asia/Kolkata": "UTC+5:30, IST, Delhi, New Delhi, Mumbai, Bengaluru, Bangalore, Chennai",
    "Asia/Kathmandu": "UTC+5:45",
    "Asia/Yangon": "UTC+6:30",
    "Asia/Shanghai": "CST, Beijing, Peking",
    "Asia/Seoul": "KST",
    "Asia/Tokyo": "JST, Osaka",
    "Australia/Perth": "AWST",
    "Australia/Eucla": "UTC+8:45",
    "Australia/Darwin": "UTC+9:30, ACST",
    "Australia/Adelaide": "ACST, ACDT",
    "Australia/Sydney": "AEST, AEDT, Canberra",
    "Australia/Brisbane": "AEST",
    "Pacific/Auckland": "NZ, NZST, NZDT, Wellington",
    "Pacific/Honolulu": "HST, Hawaii",
    "Pacific/Marquesas": "UTC-9:30",
}
